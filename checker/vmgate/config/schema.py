"""The JSON Schema of `.vmgate.yaml`: what the loader checks, and what editors are given."""

from vmgate.releases import FEATURES, TARGETS
from vmgate.values import Object

VERSION = 1

_KINDS_IN_GIT = (
    *("ConfigMap", "EncryptionClass", "PersistentVolumeClaim", "ResourceQuota", "Secret"),
    *("StorageClass", "VirtualMachine", "VirtualMachineClass", "VirtualMachineConfigPolicy"),
    *("VirtualMachineGroup", "VirtualMachineSetResourcePolicy", "VolumeAttributesClass"),
)


def _section(description: str, properties: Object) -> Object:
    return {**_map(description, False), "properties": properties}


def _map(description: str, values: Object | bool) -> Object:
    return {"description": description, "type": "object", "additionalProperties": values}


def _text(description: str) -> Object:
    return {"description": description, "type": "string", "minLength": 1}


def _texts(description: str) -> Object:
    return {
        "description": description,
        "type": "array",
        "items": {"type": "string", "minLength": 1},
    }


def _switch(description: str) -> Object:
    return {"description": description, "type": "boolean"}


def _choice(description: str, *values: str | float) -> Object:
    return {"description": description, "enum": list(values)}


_SELECTION = {
    "select": _texts("Run only these rules or areas."),
    "enable": _texts("Also run these opt-in rules or areas."),
    "ignore": _texts("Do not run these rules or areas."),
    "severity": _map(
        "A new severity for each rule or area named.", {"enum": ["error", "warning", "info"]}
    ),
    "params": _map("The parameters of each rule named.", {"type": "object"}),
}

_SETTINGS = {
    "target": {
        "description": f"The Supervisor's release: {', '.join(TARGETS)}, or a name such as 8.0U3."
        " Default: the one that the snapshot shows, else an assumed one.",
        "type": ["string", "number"],  # an editor reads `target: 9.1` as a number
    },
    "apply": _choice(
        "How manifests are applied. Default: as Argo CD or Flux says, else unknown.",
        "server",
        "client",
    ),
    "privileged": _switch("The applying account is one of the operator's privileged users."),
    "network": _choice("The network provider. Default: unknown.", "VPC", "NSXT", "VDS"),
    "namespace": {
        "title": "a namespace name: up to 63 lower-case letters, digits and inner hyphens",
        "description": "For objects that get none from the manifest, Kustomize, Argo CD or Flux.",
        "type": "string",
        "pattern": "^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$",
    },
    "features": _section(
        "Features to turn on or off, over the target's preset.",
        {name: _switch(f"Exists from release {since}.") for name, since in FEATURES.items()},
    ),
    "variables": _map(
        "Values for ${NAME} placeholders. Each is used as it is written.",
        {"type": ["string", "number", "boolean"]},
    ),
    "cluster": _section(
        "What the cluster has.",
        {
            "name": _text("Objects see each other only within one cluster."),
            "files": _texts("Snapshots or exports of the cluster, to look objects up in."),
            "complete": _switch("What is not listed does not exist."),
            "inGit": {
                **_texts("The kinds of which every object is in Git, so that no other exists."),
                "items": {"enum": list(_KINDS_IN_GIT)},
            },
            "encryptedStorageClasses": _texts("The storage classes that encrypt."),
        },
    ),
    "crds": _texts("Files or folders of CRDs to load over the bundled ones."),
}

_OVERRIDE = _section(
    "Settings for some files.",
    {
        "match": {**_texts("One or more .gitignore patterns."), "type": ["string", "array"]},
        **_SETTINGS,
        "rules": _section("Which rules run for these files.", _SELECTION),
    },
)


def _labels(role: str) -> Object:
    return _map(f"The labels that {role} has, all of them.", {"type": "string"})


_OPENSHIFT_CLUSTER = _section(
    "An OpenShift cluster whose nodes are VMs.",
    {
        "installConfig": _text("Its install-config.yaml."),
        "namespace": {**_SETTINGS["namespace"], "description": "Of its VMs and services."},
        "bootstrap": _labels("the bootstrap VM"),
        "controlPlane": _labels("a control plane VM"),
        "compute": _labels("a compute VM"),
        "externalLoadBalancer": _switch("Its load balancers are not VirtualMachineServices."),
    },
)
_OPENSHIFT = _section(
    "Settings for OpenShift clusters.",
    {
        "release": {
            "title": 'a release such as "4.19"',
            "description": "The release that you install. Unset: a recent one is assumed.",
            "type": "string",
            "pattern": r"^[1-9]\d?(\.(0|[1-9]\d{0,2})){1,2}$",
        },
        "agentBased": _switch("You install with the Agent-based Installer."),
        "clusters": {
            "description": "The clusters that run on VMs of this repo.",
            "type": "array",
            "items": {**_OPENSHIFT_CLUSTER, "required": ["installConfig", "controlPlane"]},
        },
    },
)

_ARGOCD_CLUSTER = _section(
    "A cluster, as its Secret in Argo CD describes it.",
    {
        "name": _text("Its name in Argo CD."),
        "server": _text("The URL of its API server."),
        "project": _text("The project that it is limited to."),
        "labels": _labels("its Secret"),
        "annotations": _map("The annotations of its Secret.", {"type": "string"}),
    },
)
_ARGOCD = _section(
    "How Argo CD is set up.",
    {
        "clusters": {
            "description": "All registered clusters, for the cluster generator.",
            "type": "array",
            "items": {**_ARGOCD_CLUSTER, "required": ["name", "server"]},
        },
        "newGitFileGlobbing": _switch("The ApplicationSet controller has this option on."),
    },
)

SCHEMA: Object = {
    "$schema": "http://json-schema.org/draft-07/schema#",
    "title": "vmgate configuration",
    **_section(
        "Paths and patterns are relative to this file.",
        {
            "version": {**_choice("The version of this format.", VERSION), "type": "integer"},
            **_SETTINGS,
            "exclude": _texts("Files not to read, as .gitignore patterns."),
            "repos": _section(
                "Which sources of Argo CD and Flux objects are this repo.",
                {
                    "own": _texts("Only these URLs are this repo."),
                    "foreign": _texts("These URLs are never this repo."),
                },
            ),
            "argocd": _ARGOCD,
            "disposable": _texts("Globs of namespace/name. These may be deleted without approval."),
            "baseline": _text("A file of known findings to suppress."),
            "failOn": _choice("The lowest severity that fails a run.", "error", "warning"),
            "failOnNotChecked": _switch("Fail if anything was not checked."),
            "rules": _section(
                "Which rules run, and how.",
                {"files": _texts("Files or folders with your own rules."), **_SELECTION},
            ),
            "paths": {
                "description": "Settings for some files. Every matching entry applies, in order.",
                "type": "array",
                "items": {**_OVERRIDE, "required": ["match"]},
            },
            "omni": _section(
                "Settings for Omni cluster templates.",
                {
                    "managedControlPlanes": _section(
                        "For an Omni that is built with this unreleased feature.",
                        {
                            "enabled": _switch("Your Omni has the feature, and it is on."),
                            "provider": _text("The provider that supplies the machines."),
                        },
                    )
                },
            ),
            "openshift": _OPENSHIFT,
        },
    ),
}
