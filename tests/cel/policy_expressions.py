"""Model-written expressions for admission policies, under what kube-apiserver 1.34 does with each.

`object` is a ConfigMap with the data below, and the policy has these variables.
"""

DATA = {"a": "1", "x-y": "z", "size": "1.5Gi"}
VARIABLES = {
    "flag": "true",
    "name": "'a'",
    "data": "object.data",
    "numbers": "[1]",
    "maybe": "optional.of(true)",
    "amounts": "[quantity('1')]",
}

TRUE = r"""
object.data.a == '1' && object.data['x-y'] == 'z' && !has(object.data.x__dash__y)
object.data.a == '1' ? true : false
{'1': true}[object.data.a]
object.data.map(k, true)[0]
object.data.?b.orValue('') == '' && !has(object.?spec.a)
object.data[?'a'].orValue('').startsWith('1')
object.?data[?'a'].optMap(v, v == '1').orValue(false)
object.?data.optFlatMap(d, d.?a).hasValue()
optional.none().orValue(true)
variables.flag
variables.maybe.orValue(false)
variables.numbers == [1] && [variables.name, 'a'].size() == 2 && variables.data.a == '1'
variables.amounts[0] != 1 && has(variables.flag)
request.operation == 'CREATE' && request.kind.kind == 'ConfigMap' && request.namespace != ''
request.kind != null && quantity('1') != null && oldObject == null
[[], [1]].size() == 2 && [dyn(1), dyn('a')].size() == 2 && [object.kind, object.data].size() == 2
[string(object.kind), 'a'].size() == 2 && object.kind in ['ConfigMap', 'Secret']
[?optional.of(1), 2] == [1, 2] && {?'a': optional.none(), 'b': 1} == {'b': 1}
[?object.data.?a, ?object.data.?b] == ['1']
1 < 1.5 && 2u > 1 && dyn(1) == 1.0 && type(1) == int && type(object.data) == map && -1 < -0.5
[1].exists_one(v, v == 1) && [1].existsOne(i, v, v == i + 1) && {'a': 1}.all(k, v, k.size() == v)
[1].transformMapEntry(i, v, {v: i}) == {1: 0} && [1].transformMap(i, v, v > 0, 'a') == {0: 'a'}
['a'].transformList(i, v, i) == [0] && [1, 2].map(v, v > 1, string(v)) == ['2']
[1].all(request, request == 1) && [{'flag': 1}].all(variables, variables.flag == 1)
[1].first().value() == 1 && [1].last().or(optional.of(2)).hasValue()
optional.unwrap([optional.of(1)]) == [optional.ofNonZeroValue(1)].unwrapOpt()
[1, 2].isSorted() && [1, 2].sum() == 3 && ['a', 'b'].max() == 'b' && [2.0, 1.0].min() == 1.0
[1, 2, 1].indexOf(2) == 1 && [1, 2, 1].lastIndexOf(1) == 2
sets.contains([1, 2], [1]) && sets.equivalent([1, 1], [1]) && !sets.intersects(['a'], [])
'a,b'.split(',').join('-') == 'a-b' && ' A '.trim().lowerAscii() == 'a' && 'ab'.charAt(2) == ''
'aaa'.replace('a', 'b', 2).substring(1) == 'ba' && strings.quote('a"') == '"a\\""'
'a1b22'.findAll('[0-9]+') == ['1', '22'] && 'a1'.find('[0-9]') == '1' && matches('ab', '^a')
'abc'.indexOf('a', 3) == -1 && 'abc'.indexOf('a', 4) == -1 && 'abc'.indexOf('', 4) == 4
'abc'.lastIndexOf('a', 2) == 0 && 'abc'.lastIndexOf('a', 3) == -1 && 'abc'.lastIndexOf('', 4) == 4
'abab'.indexOf('b') == 1 && 'abab'.indexOf('b', 2) == 3 && 'abab'.lastIndexOf('a') == 2
'%s %d %x %o %b %%'.format(['a', 1234567, 'hi', 8, true]) == 'a 1234567 6869 10 1 %'
'%s'.format([['a"\n\x01é', b'x']]) == r'["a\"\n\x01é", b"x"]'
'%s'.format([[1, 1.5, 2u, null]]) == '[1, 1.500000, 2, null]'
'%s'.format([[duration('90s')]]) == '[duration("90s")]'
'%s'.format([[timestamp(0)]]) == '[timestamp("1970-01-01T00:00:00Z")]'
'%s'.format([{'a': [true], 'a b': int}]) == '{"a b":int, "a":[true]}'
'%s %s %s'.format([1234567.5, double('inf'), [double('nan')]]) == '1.2345675e+06 +Inf ["NaN"]'
'%f %.0f'.format([1234567.891, 2.5]) == '1,234,567.891000 2'
'%.2f %f'.format([-1234.005, -0.0]) == '-1,234.01 0.000000'
'%e %.2e'.format([1234567.891, 0.00012]) == '1.234568\u00d710⁰⁶ 1.200000\u00d710⁻⁰⁴'
'%f %f %e'.format([double('-inf'), 'NaN', double('inf')]) == '-∞ NaN      ∞'
['1', '1.', '0001', '1.5k', '1e3', '9E', '99999Gi', '99Ti', '0'].all(q, quantity(q).isInteger())
['1.5Gi', '1.0', '2000m', '100Ti', '1Pi', '0m', '1.5000k', '10E'].all(q, !quantity(q).isInteger())
quantity('999999999999999999').isInteger() && !quantity('1000000000000000000').isInteger()
quantity('1.5k').add(1).asInteger() == 1501 && quantity('1').add(quantity('0m')).isInteger()
!quantity('500m').add(quantity('500m')).isInteger()
!quantity('9E').add(quantity('9E')).isInteger()
!quantity('1.5Gi').sub(quantity('1.5Gi')).isInteger() && quantity('2Gi').sub(1).isInteger()
quantity(object.data.size).isGreaterThan(quantity('1Gi')) && quantity('1.0') == quantity('1')
sign(quantity('-1')) == -1 && quantity('1500m').asApproximateFloat() == 1.5
isQuantity('1Ki') && !isQuantity('1GB') && !isQuantity(' 1') && !isQuantity('')
ip('::1').isLoopback() && ip('10.0.0.1').family() == 4 && !isIP('010.0.0.1')
!ip.isCanonical('::A')
cidr('10.0.0.0/8').containsIP('10.1.0.1') && string(cidr('10.0.0.1/8').masked()) == '10.0.0.0/8'
cidr('::/0').containsCIDR(cidr('::/8')) && cidr('::1/8').ip() == ip('::1') && !isCIDR('::1')
url('https://u@[::1]:80/a b').getHostname() == '::1' && url('/a b').getEscapedPath() == '/a%20b'
url('//host/a').getHost() == 'host' && url('/?k=1&k=').getQuery() == {'k': ['1', '']} && !isURL('a')
!format.dns1123Label().validate('a').hasValue()
format.named('uuid').value().validate('a').hasValue()
semver('1.2.3').isLessThan(semver('1.10.0')) && semver('v1.2', true).patch() == 0 && !isSemver('1')
timestamp('2020-01-01T01:00:00+01:00').getHours() == 0 && timestamp(0).getHours('+02:00') == 2
timestamp(60) - timestamp(0) == duration('1m') && duration('90m').getHours() == 1
int('1') + int(1.5) == 2 && uint(1) % 2u == 1u && double(1) / 2.0 == 0.5 && bool('t')
bytes('a') == b'a'
""".strip().splitlines()

FAILS = r"""
object.data.x__dash__y == 'z'
object.metadata.__namespace__ != ''
quantity(object.data.size).asInteger() > 0
quantity('2000m').asInteger() == 2
quantity('100Ti').asInteger() > 0
quantity(dyn(1)) == quantity('1')
isQuantity(dyn(1))
quantity('x').isInteger()
'abc'.indexOf('a', -1) == 0
'%f'.format([dyn(1)]) != ''
'%d'.format([object.data.a]) != ''
'%s'.format([dyn(quantity('1'))]) != ''
object.data.a + 1 == 2
""".strip().splitlines()

REFUSED = r"""
object.data.a
object.?spec.?disabled.orValue(true)
true ? true : object.a
object.a.filter(v, true)[0]
variables.data
variables.name
variables.nope
variables['flag']
variables.numbers == ['a']
null
cel.bind(c, 1, c == 1)
math.greatest(1, 2) == 2
base64.encode(b'a') != ''
quantity('1').sign() == 1
'ab'.reverse() == 'ba'
[1].existsOne(v, v == 1)
object.data.`x-y` == 'z'
has(object.?a)
request.uid == ''
request.__namespace__ == ''
request['name'] == ''
namespaceObject.metadata.uid == ''
namespaceObject.metadata.labels.a == 1
[1, 'a'].size() == 2
object.kind in ['a', object.apiVersion]
{'a': 1, 'b': 'c'}.size() == 2
[[1], ['a']].size() == 2
[1, null].size() == 2
1 == 1.0
'a' != null
1 + 1.0 > 0
(true ? 'a' : null) == 'a'
1 in ['a']
1 && true
'a'.b == 1
'a'.all(c, true)
[1].all(v, v)
[1].transformMapEntry(i, v, v) == {}
quantity(1).isInteger()
string(quantity('1')) == '1'
quantity('2') > quantity('1')
size(object.data) == '1'
duration('1d') > duration('1h')
timestamp('x') > timestamp(0)
'a'.matches('(')
'%d'.format(['a']) != ''
'%f'.format([1]) != ''
'%d'.format([]) != ''
'%d'.format([1, 2]) != ''
'%z'.format([1]) != ''
'%s'.format([quantity('1')]) != ''
authorizer.group('').check('get').allowed()
""".strip().splitlines()

# Refused too, but Kubernetes 1.35 declares these.
LATER = r"""
[2, 1].sort() == [1, 2]
[2, 1].sortBy(v, v) == [1, 2]
[1, 2].slice(0, 1) == [1]
[[1]].flatten() == [1]
[1, 1].distinct() == [1]
[1, 2].reverse() == [2, 1]
lists.range(1) == [0]
""".strip().splitlines()
