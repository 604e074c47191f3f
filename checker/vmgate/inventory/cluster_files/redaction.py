"""Keeps user data out of a snapshot, and lets Git stand in for it again."""

from typing import Any

from vmgate.values import FieldPath, Object, dig, leaves, put

REDACTED = "(not saved)"

# Each stand-in is valid where it stands, since a field that Git does not name stays in the VM.
_STAND_INS: dict[FieldPath, Any] = {
    ("spec", "bootstrap", "cloudInit", "cloudConfig"): {"runcmd": [REDACTED]},
    ("spec", "bootstrap", "cloudInit", "sshAuthorizedKeys"): [REDACTED],
    ("spec", "bootstrap", "linuxPrep", "scriptText"): {"value": REDACTED},
    ("spec", "bootstrap", "sysprep", "sysprep"): {
        "userData": {"fullName": REDACTED, "orgName": REDACTED}
    },
    ("spec", "bootstrap", "vAppConfig", "properties"): [
        {"key": REDACTED, "value": {"value": REDACTED}}
    ],
    ("spec", "readinessProbe", "guestInfo"): [{"key": REDACTED}],
}
_MACHINE_SETTINGS = ("spec", "advanced", "extraConfig")
_CLASS_SETTINGS = ("spec", "configSpec", "extraConfig")


def redact(obj: Object) -> Object:
    """A VM, a class or a class instance without what a guest is told."""
    for path, stand_in in _STAND_INS.items():
        if dig(obj, *path):
            obj = put(obj, path, stand_in)
    # Checks read only the keys of extraConfig, and any value may be a password.
    for path in (_MACHINE_SETTINGS, _CLASS_SETTINGS):
        if isinstance(settings := dig(obj, *path), list):
            obj = put(obj, path, [_without_value(setting) for setting in settings])
    if dig(obj, "spec", "configSpec", "vAppConfig"):
        obj = put(obj, ("spec", "configSpec", "vAppConfig"), {"_typeName": "VmConfigSpec"})
    return obj


def restore(live: Object, stated: Object) -> Object:
    """The VM with the manifest's values for those not saved, which must not count as changed."""
    for path in _STAND_INS:
        value = dig(stated, *path)
        if value is not None and any(leaf == REDACTED for _, leaf in leaves(dig(live, *path))):
            live = put(live, path, value)
    settings = dig(stated, *_MACHINE_SETTINGS)
    if isinstance(settings, list):
        by_key = {str(dig(setting, "key")): setting for setting in settings}
        for index, setting in enumerate(dig(live, *_MACHINE_SETTINGS, default=[])):
            if setting.get("value") == REDACTED and setting.get("key") in by_key:
                live = put(live, (*_MACHINE_SETTINGS, index), by_key[setting["key"]])
    return live


def _without_value(setting: Any) -> Any:
    if not isinstance(setting, dict):
        return setting
    blank = {"_typeName": "string", "_value": REDACTED}
    return {
        key: (blank if isinstance(value, dict) else REDACTED) if key.lower() == "value" else value
        for key, value in setting.items()
    }
