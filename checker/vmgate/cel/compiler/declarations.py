"""The functions and messages that the API server declares for an admission policy."""

from functools import cache
from itertools import product

from vmgate.cel import library

# Kubernetes 1.34 has these and sortBy, but accepts them in a new policy only from 1.35 on.
LATER = (".sort", ".slice", ".flatten", ".distinct", ".reverse", "lists.range")

_ORDERED = "int|uint|double|bool|string|bytes|duration|timestamp"
_NUMBER = "int|uint|double"

# `names: parameters -> result`. A method starts with a dot, and its receiver comes first.
# `a|b` is one overload for each, and `$` repeats what the first parameter is.
_SIGNATURES = f"""
!: bool -> bool
negate: int|double -> $
?:: bool; T; T -> T
== !=: T; T -> bool
< <= > >=: {_ORDERED}; $ -> bool
< <= > >=: {_NUMBER}; {_NUMBER} -> bool
+: {_NUMBER}|string|bytes|duration|list(T); $ -> $
+ -: timestamp; duration -> timestamp
+: duration; timestamp -> timestamp
-: {_NUMBER}|duration; $ -> $
-: timestamp; timestamp -> duration
* /: {_NUMBER}; $ -> $
%: int|uint; $ -> $
in: T; list(T)|map(T, V) -> bool
[]: list(V); int -> V
[]: map(K, V); K -> V
[] [?]: optional(list(V)); int -> optional(V)
[] [?]: optional(map(K, V)); K -> optional(V)
[?]: list(V); int -> optional(V)
[?]: map(K, V); K -> optional(V)
size .size: string|bytes|list(T)|map(K, V) -> int
dyn: T -> dyn
type: T -> type
bool: bool|string -> bool
bytes: bytes|string -> bytes
int: {_NUMBER}|string|duration|timestamp -> int
uint: {_NUMBER}|string -> uint
double: {_NUMBER}|string -> double
string: {_ORDERED}|IP|CIDR -> string
duration: string|duration -> duration
timestamp: string|int|timestamp -> timestamp
.getFullYear .getMonth .getDate .getDayOfMonth .getDayOfWeek .getDayOfYear: timestamp -> int
.getFullYear .getMonth .getDate .getDayOfMonth .getDayOfWeek .getDayOfYear: timestamp; string -> int
.getHours .getMinutes .getSeconds .getMilliseconds: timestamp|duration -> int
.getHours .getMinutes .getSeconds .getMilliseconds: timestamp; string -> int
optional.of optional.ofNonZeroValue: T -> optional(T)
optional.none: -> optional(T)
optional.unwrap .unwrapOpt: list(optional(T)) -> list(T)
.hasValue: optional(T) -> bool
.value: optional(T) -> T
.or: optional(T); $ -> $
.orValue: optional(T); T -> T
.first .last: list(T) -> optional(T)
.contains .startsWith .endsWith matches .matches: string; string -> bool
.charAt .substring: string; int -> string
.substring: string; int; int -> string
.indexOf .lastIndexOf: string; string -> int
.indexOf .lastIndexOf: string; string; int -> int
.lowerAscii .upperAscii .trim strings.quote: string -> string
.replace: string; string; string -> string
.replace: string; string; string; int -> string
.split .findAll: string; string -> list(string)
.split .findAll: string; string; int -> list(string)
.find: string; string -> string
.join: list(string) -> string
.join: list(string); string -> string
.format: string; list(dyn) -> string
.indexOf .lastIndexOf: list(T); T -> int
sets.contains sets.equivalent sets.intersects: list(T); $ -> bool
.sort .distinct .reverse: list(T) -> $
.slice: list(T); int; int -> $
.flatten: list(list(T)) -> list(T)
.flatten: list(dyn); int -> $
lists.range: int -> list(int)
isQuantity isIP isCIDR isURL isSemver ip.isCanonical: string -> bool
quantity: string -> Quantity
.isInteger: Quantity -> bool
.asInteger sign: Quantity -> int
.asApproximateFloat: Quantity -> double
.add .sub: Quantity; Quantity|int -> Quantity
.compareTo: Quantity|Semver; $ -> int
.isLessThan .isGreaterThan: Quantity|Semver; $ -> bool
ip: string -> IP
.family: IP -> int
.isUnspecified .isLoopback .isLinkLocalUnicast .isLinkLocalMulticast .isGlobalUnicast: IP -> bool
cidr: string -> CIDR
.containsIP: CIDR; IP|string -> bool
.containsCIDR: CIDR; CIDR|string -> bool
.ip: CIDR -> IP
.masked: CIDR -> CIDR
.prefixLength: CIDR -> int
url: string -> URL
.getScheme .getHost .getHostname .getPort .getEscapedPath: URL -> string
.getQuery: URL -> map(string, list(string))
isSemver: string; bool -> bool
semver: string -> Semver
semver: string; bool -> Semver
.major .minor .patch: Semver -> int
format.named: string -> optional(Format)
.validate: Format; string -> optional(list(string))
.path: Authorizer; string -> PathCheck
.group: Authorizer; string -> GroupCheck
.serviceAccount: Authorizer; string; string -> Authorizer
.resource: GroupCheck; string -> ResourceCheck
.subresource .namespace .name .fieldSelector .labelSelector: ResourceCheck; string -> $
.check: PathCheck|ResourceCheck; string -> Decision
.allowed .errored: Decision -> bool
.reason .error: Decision -> string
"""

MESSAGES: dict[str, dict[str, str]] = {
    "AdmissionRequest": {
        **dict.fromkeys(("kind", "requestKind"), "GroupVersionKind"),
        **dict.fromkeys(("resource", "requestResource"), "GroupVersionResource"),
        **dict.fromkeys(("subResource", "requestSubResource"), "string"),
        **dict.fromkeys(("name", "namespace", "operation"), "string"),
        "userInfo": "UserInfo",
        "dryRun": "bool",
        "options": "dyn",
    },
    "GroupVersionKind": dict.fromkeys(("group", "version", "kind"), "string"),
    "GroupVersionResource": dict.fromkeys(("group", "version", "resource"), "string"),
    "UserInfo": {
        **dict.fromkeys(("username", "uid"), "string"),
        "groups": "list(string)",
        "extra": "map(string, list(string))",
    },
    "Namespace": {key: f"Namespace{key.title()}" for key in ("metadata", "spec", "status")},
    "NamespaceMetadata": {
        **dict.fromkeys(("name", "generateName", "namespace", "UID", "resourceVersion"), "string"),
        **dict.fromkeys(("labels", "annotations"), "map(string, string)"),
        **dict.fromkeys(("creationTimestamp", "deletionTimestamp"), "timestamp"),
        **dict.fromkeys(("generation", "deletionGracePeriodSeconds"), "int"),
        "finalizers": "list(string)",
    },
    "NamespaceSpec": {"finalizers": "list(string)"},
    "NamespaceStatus": {"conditions": "list(NamespaceCondition)", "phase": "string"},
    "NamespaceCondition": {
        **dict.fromkeys(("status", "type", "message", "reason"), "string"),
        "lastTransitionTime": "timestamp",
    },
}


@cache
def signatures() -> dict[str, list[str]]:
    """Gives the overloads of each name, each as the types of its parameters and of its result."""
    lines = _SIGNATURES.strip().splitlines()
    for kind in _ORDERED.split("|"):
        lines += (f".isSorted: list({kind}) -> bool", f".min .max: list({kind}) -> {kind}")
    lines += (f".sum: list({kind}) -> {kind}" for kind in (*_NUMBER.split("|"), "duration"))
    formats = (n for n in library.catalogue() if n.startswith("format.") and n != "format.named")
    lines += (f"{name}: -> Format" for name in formats)
    table: dict[str, list[str]] = {}
    for line in lines:
        names, _, types = line.rpartition(": ")
        choices = (part.split("|") for part in types.replace("->", ";").split(";"))
        for name, chosen in product(names.split(), product(*choices)):
            table.setdefault(name, []).append(", ".join(chosen).replace("$", chosen[0]))
    return table
