"""What rules read about an install-config as `facts`. docs/openshift.md lists them."""

from collections.abc import Mapping
from typing import Any

from vmgate import fields
from vmgate.checkers.openshift import credentials, networks
from vmgate.checkers.openshift.defaults import VSPHERE, pool_paths
from vmgate.checkers.openshift.reading import UNKNOWN, Provenance
from vmgate.checkers.openshift.schema import PLATFORMS
from vmgate.values import FieldPath, Object, dig


def facts_of(config: Object, settings: Mapping[str, Any], provenance: Provenance) -> Object:
    """Also records in `provenance` which field each item of a list of facts stands for."""
    release = settings.get("release") or ""
    public = credentials.without_secrets(config)
    vcenters = [
        (*VSPHERE, "vcenters", index)
        for index in range(len(fields.items(config, *VSPHERE, "vcenters")))
    ]
    placed: dict[str, dict[FieldPath, Any]] = {
        "pools": {path: {**dig(public, *path), "role": path[0]} for path in pool_paths(config)},
        "networks": networks.networks(config, provenance),
        "cidrs": dict(provenance.cidrs),
        "logins": {path: _login(config, path, provenance) for path in vcenters},
    }
    for name, items in placed.items():
        provenance.moves |= {("facts", name, index): path for index, path in enumerate(items)}
    return {
        **{name: list(items.values()) for name, items in placed.items()},
        **_platforms(config, provenance),
        **_credentials(config, provenance),
        "guessesArchitecture": any(
            provenance.default_in((*path, "architecture")) for path in placed["pools"]
        ),
        "families": networks.families(config),
        "release": release + ".0" * (release.count(".") == 1),
        "agentBased": bool(settings.get("agentBased")),
    }


def _platforms(config: Object, provenance: Provenance) -> Object:
    names = [name for name in PLATFORMS if name in fields.mapping(config, "platform")]
    chosen = names[0] if names else ""
    return {
        "platforms": names,
        "blankPlatforms": [name for name in PLATFORMS if ("platform", name) in provenance.blanks],
        "platform": UNKNOWN if config.get("platform") == UNKNOWN else chosen,
        # Whatever depends on the platform waits until there is one, and only one.
        "on": chosen if len(names) == 1 and chosen != "ovirt" else UNKNOWN,
    }


def _credentials(config: Object, provenance: Provenance) -> Object:
    def given(key: str) -> str:
        return "" if config.get(key) == UNKNOWN else str(config.get(key, ""))

    secret, bundle = given("pullSecret"), given("additionalTrustBundle")
    return {
        "pullSecret": _state(config, ("pullSecret",), provenance),
        "pullSecretFlaw": secret and credentials.pull_secret_flaw(secret),
        "bundleFlaw": bundle and credentials.bundle_flaw(bundle),
        "sshKeys": credentials.ssh_keys(given("sshKey")),
    }


def _login(config: Object, vcenter: FieldPath, provenance: Provenance) -> Object:
    return {key: _state(config, (*vcenter, key), provenance) for key in ("user", "password")}


def _state(config: Object, path: FieldPath, provenance: Provenance) -> str:
    origin = provenance.origin(path)
    if any(origin[: len(start)] == start for start in provenance.placeholders):
        return "a placeholder"
    if dig(config, *path):
        return "set"
    return "empty" if provenance.blanks.get(origin) == "" else "absent"
