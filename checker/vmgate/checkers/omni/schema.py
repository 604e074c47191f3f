"""The structure of an Omni cluster template, as JSON Schema."""

from vmgate.values import Object

MAX_UINT32 = 2**32 - 1


def _mapping(description: str, **properties: Object) -> Object:
    closed = {"type": "object", "properties": properties, "additionalProperties": False}
    return {"description": description, **closed}


def _list(description: str, item: Object) -> Object:
    return {"description": description, "type": "array", "items": item}


def _text(description: str) -> Object:
    """Omni keeps the text of any scalar, so `1.30` needs no quotes."""
    types = ["string", "number", "boolean"]
    return {"title": "a string", "description": description, "type": types}


def _switch(description: str) -> Object:
    return {"description": description, "type": "boolean"}


def _duration(description: str) -> Object:
    return {
        **_text(description),
        "title": "a duration, such as 30s or 2h30m",
        "pattern": r"^[-+]?(0|(([0-9]+(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+)$",
    }


def _content(description: str) -> Object:
    return {
        "title": "a mapping, a list of mappings, or YAML in a string",
        "description": description,
        "type": ["object", "array", "string"],
        "items": {"type": "object"},
    }


def _strategy(description: str) -> Object:
    limit = {"type": "integer", "minimum": 0, "maximum": MAX_UINT32}
    return _mapping(
        description,
        type={"description": "Unset takes all machines at once.", "enum": ["Unset", "Rolling"]},
        rolling=_mapping(
            "For the type Rolling.",
            maxParallelism={"description": "How many machines at a time.", **limit},
        ),
    )


_DESCRIPTORS = {
    name: {
        "description": f"The {name} of the resource that Omni makes of this.",
        "type": "object",
        "additionalProperties": _text("The value."),
    }
    for name in ("labels", "annotations")
}
_ITEM = {
    "name": _text("Part of the resource's id."),
    "file": _text("A path from the template's folder."),
    **_DESCRIPTORS,
}
_ID_OVERRIDE = _text("The resource's id, in place of a generated one.")
SIZE: Object = {
    "title": f"a count from 0 to {MAX_UINT32}, or unlimited",
    "description": "How many machines to take from the class. Default: 0.",
    "type": ["integer", "string"],
    "minimum": 0,
    "maximum": MAX_UINT32,
    "pattern": "^(0*[0-9]{1,10}|[uU]nlimited|infinity|∞|Static)$",
}

_PATCH = _mapping(
    "A patch of the Talos configuration.",
    **_ITEM,
    idOverride=_ID_OVERRIDE,
    inline=_content("The patch, in place of `file`."),
)
_MANIFEST = _mapping(
    "Kubernetes objects for Omni to apply.",
    **_ITEM,
    inline=_content("The objects, in place of `file`."),
    mode={"description": "Keep them in sync, or apply them once.", "enum": ["full", "one-time"]},
)
_HEALTHCHECK = _mapping(
    "A Job that tells whether the cluster is healthy.",
    **_ITEM,
    idOverride=_ID_OVERRIDE,
    job=_content("The Job, in place of `file`."),
    interval=_duration("The time between runs."),
)


def _document(kind: str, description: str, **own: Object) -> Object:
    return _mapping(
        description,
        kind={"const": kind},
        name=_text("The cluster's name, the machine set's, or the machine's id."),
        **_DESCRIPTORS,
        patches=_list("Applied in this order.", _PATCH),
        systemExtensions=_list("Talos extensions to install.", _text("An extension's name.")),
        kernelArgs=_list("Extra kernel arguments.", _text("One argument.")),
        **own,
    )


_UNRELEASED = "A proposal that no release of Omni has."
_MACHINE_SET = {
    "machines": _list("The machines of the set, in place of a class.", _text("A machine's UUID.")),
    "machineClass": _mapping("Takes machines from a class.", name=_text("The class."), size=SIZE),
    "bootstrapSpec": _mapping(
        "Restores the control plane from an etcd backup.",
        clusterUUID=_text("The cluster that was backed up."),
        snapshot=_text("The backup's file name."),
    ),
    "updateStrategy": _strategy("How a new configuration reaches the machines."),
    "deleteStrategy": _strategy("How machines leave the set."),
    "upgradeStrategy": _strategy("How Talos is upgraded."),
    "managed": _mapping(_UNRELEASED, enable=_switch("Omni provides the control plane.")),
}
DOCUMENTS = {
    "Cluster": _document(
        "Cluster",
        "The cluster as a whole.",
        talos=_mapping("The operating system.", version=_text("Such as v1.11.2.")),
        kubernetes=_mapping(
            "Kubernetes, and what runs on it.",
            version=_text("Such as v1.34.1."),
            manifests=_list("Applied once the cluster is up.", _MANIFEST),
            healthchecks=_list("Checks of the cluster's health.", _HEALTHCHECK),
        ),
        features=_mapping(
            "Optional features.",
            diskEncryption=_switch("Encrypt the machines' disks. Cannot be changed later."),
            enableWorkloadProxy=_switch("Expose services through Omni."),
            useEmbeddedDiscoveryService=_switch("Use Omni's own discovery service."),
            disablePublicDiscoveryService=_switch("Do not use the public discovery service."),
            enableNodeAuditSkip=_switch("Let nodes opt out of Omni's node audit."),
            backupConfiguration=_mapping(
                "Backups of etcd.", interval=_duration("The time between backups; 0 for none.")
            ),
            managedControlPlanes=_mapping(
                _UNRELEASED, enabled=_switch("Omni provides the control plane.")
            ),
        ),
    ),
    "ControlPlane": _document("ControlPlane", "The control plane's machine set.", **_MACHINE_SET),
    "Workers": _document("Workers", "A machine set of workers.", **_MACHINE_SET),
    "Machine": _document(
        "Machine",
        "Settings for one machine of a set.",
        locked=_switch("Hold back updates from this machine."),
        install=_mapping(
            "Where Talos is installed.",
            disk=_text("A device, such as /dev/sda."),
            diskSelector=_text("A CEL expression that picks the disk."),
        ),
    ),
}

# What a rule can name, as `Kind.omni`.
KINDS: dict[str, Object] = {
    **DOCUMENTS,
    "Patch": _PATCH,
    "Manifest": _MANIFEST,
    "Healthcheck": _HEALTHCHECK,
    "TalosConfig": {"type": "object", "additionalProperties": True},  # one document of a patch
}

SCHEMA: Object = {
    "$schema": "http://json-schema.org/draft-07/schema#",
    "title": "A document of an Omni cluster template",
    "type": "object",
    "required": ["kind"],
    "properties": {"kind": {"enum": list(DOCUMENTS)}},
    "allOf": [
        {"if": {"required": ["kind"], "properties": {"kind": {"const": kind}}}, "then": schema}
        for kind, schema in DOCUMENTS.items()
    ],
}
