"""The Secrets that a controller makes from a SealedSecret or an ExternalSecret."""

from collections.abc import Iterator
from typing import NamedTuple

from vmgate import fields
from vmgate.inventory.view import View
from vmgate.values import Object, dig

_SEALED = "SealedSecret.bitnami.com"
_EXTERNAL = "ExternalSecret.external-secrets.io"
_CLUSTER_EXTERNAL = "ClusterExternalSecret.external-secrets.io"
_PATCH = "sealedsecrets.bitnami.com/patch"


class GeneratedSecret(NamedTuple):
    maker: Object  # the first, if several have a say
    keys: frozenset[str] | None  # None if it may have any key
    is_created: bool = True  # False if the controller only adds to a Secret that exists


def generated_secrets(cluster: View) -> dict[str, GeneratedSecret]:
    """Gives the generated Secrets of the view's namespace, by name."""
    return cluster.memoize("generated secrets", lambda: _by_name(cluster))


def _by_name(cluster: View) -> dict[str, GeneratedSecret]:
    found: dict[str, GeneratedSecret] = {}
    for name, secret in _every_definition(cluster):
        earlier = found.setdefault(name, secret)
        if earlier is not secret:
            # Whichever of them applies, a key that none has is missing.
            keys = None if None in (earlier.keys, secret.keys) else _union(earlier, secret)
            found[name] = GeneratedSecret(
                earlier.maker, keys, earlier.is_created or secret.is_created
            )
    return found


def _union(*secrets: GeneratedSecret) -> frozenset[str]:
    return frozenset(key for secret in secrets for key in secret.keys or ())


def _every_definition(cluster: View) -> Iterator[tuple[str, GeneratedSecret]]:
    for kind in (_SEALED, _EXTERNAL, _CLUSTER_EXTERNAL):
        for source, position in cluster.every_definition(kind):
            maker = source.object(position)
            name = maker["metadata"]["name"]
            if kind == _SEALED:
                yield name, GeneratedSecret(maker, _sealed_keys(maker))
            elif kind == _EXTERNAL:
                yield from _external(maker, fields.mapping(maker, "spec"), name)
            else:
                yield from _cluster_external(maker, cluster.namespace)


def _sealed_keys(sealed: Object) -> frozenset[str] | None:
    encrypted = fields.mapping(sealed, "spec", "encryptedData")
    is_patch = dig(sealed, "metadata", "annotations", _PATCH) is not None
    if is_patch or not encrypted or dig(sealed, "spec", "data"):
        return None
    return _literal([*encrypted, *fields.mapping(sealed, "spec", "template", "data")])


def _external(maker: Object, spec: Object, name: str) -> Iterator[tuple[str, GeneratedSecret]]:
    target = fields.mapping(spec, "target")
    policy = fields.text(target, "creationPolicy")
    if policy != "None" and not target.get("manifest"):
        keys = None if policy in ("Merge", "CreateOrMerge") else _external_keys(spec)
        yield fields.text(target, "name") or name, GeneratedSecret(maker, keys, policy != "Merge")


def _external_keys(spec: Object) -> frozenset[str] | None:
    template = fields.mapping(spec, "target", "template")
    templated = list(fields.mapping(template, "data"))
    if template.get("templateFrom"):
        return None
    if templated and template.get("mergePolicy") != "Merge":
        return _literal(templated)
    fetched = [fields.text(entry, "secretKey") for entry in fields.items(spec, "data")]
    return None if spec.get("dataFrom") or not fetched else _literal([*fetched, *templated])


def _cluster_external(maker: Object, namespace: str) -> Iterator[tuple[str, GeneratedSecret]]:
    spec = fields.mapping(maker, "spec")
    name = fields.text(spec, "externalSecretName") or maker["metadata"]["name"]
    is_listed = namespace in fields.texts(spec, "namespaces")
    may_select = "namespaceSelector" in spec or "namespaceSelectors" in spec
    if is_listed or may_select or not namespace:
        for made, secret in _external(maker, fields.mapping(spec, "externalSecretSpec"), name):
            yield made, secret if is_listed else secret._replace(keys=None)


def _literal(keys: list[str]) -> frozenset[str] | None:
    """A key with a variable or a template expression may become any key."""
    return None if any("$" in key or "{" in key for key in keys) else frozenset(keys)
