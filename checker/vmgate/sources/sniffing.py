"""Searches a file's bytes for a few words, to decide whether it is worth parsing or building."""

import re
from collections.abc import Mapping
from functools import reduce
from operator import or_

from vmgate import releases
from vmgate.documents.limits import HUGE_BYTES
from vmgate.kinds import GROUPS, VM_OPERATOR
from vmgate.sources.packs import recognise
from vmgate.sources.tree.filter import KUSTOMIZATION_NAMES

OURS = 1  # may hold one of our kinds
CONTEXT = 2  # may hold what one of our kinds refers to
DEPLOYER = 4  # may hold an Argo CD or Flux object
KUSTOMIZATION = 8
CHART = 16
CONFIG_MAP = 32  # may hold Flux's variables or values
DEFINITION = 64  # may hold a CRD
PACK = 128  # may belong to a pack
DIRECTIVE = 256  # may hold a `# vmgate:` comment
ADMISSION = 512  # may hold a ValidatingAdmissionPolicy or its binding
UNRELEASED = 1024  # may hold an API version or a kind that no shipped release serves

_TELLING_NAMES = (*KUSTOMIZATION_NAMES, "Chart.yaml", *recognise.FILE_NAMES)
_CONTEXT_WORDS = (
    b"kind: Secret",
    b'"Secret"',
    b"'Secret'",
    b"kind: ConfigMap",
    b'"ConfigMap"',
    b"'ConfigMap'",
    b"configMapGenerator",
    b"VolumeSnapshot",
    b"secretGenerator",
    b"SealedSecret",
    b"ExternalSecret",
    b"vmClass",  # a variable of a VKS Cluster
    b"PersistentVolumeClaim",
    b"StorageClass",
    b"ResourceQuota",
    b"vmware.com",  # a template may make the group of a network or a quota out of it
)
_OUR_WORDS = (b"VirtualMachine", b"vmoperator", *map(str.encode, GROUPS))
# Other software names vmware.com in URLs, addresses and annotations. These two find it in an API
# version, whose group may be a misspelling of ours.
_BEFORE_A_VERSION = rb"vmware\.com\\?/(?:[vV]\d|[{$%])"
_AS_API_VERSION = rb"(?i)apiVersion\W{1,80}[\w.-]{0,80}vmware\.com"


_NEW_VERSIONS, _NEW_KINDS = releases.unreleased()
# Each word, with what must stand before it on its line. A comment does not count.
_UNRELEASED_WORDS = {
    **{f"{VM_OPERATOR}/{version}".encode(): rb"[^#]*" for version in _NEW_VERSIONS},
    **{kind.encode(): rb"""[^#]*\bkind["']?: *["']?""" for kind in _NEW_KINDS},
}


def sniff(path: str, data: bytes) -> int:
    return sniff_name(path) | sniff_content(data)


def combined(sniffs: Mapping[str, int]) -> int:
    """Gives the flags that at least one of the files has."""
    return reduce(or_, set(sniffs.values()), 0)


def sniff_name(path: str) -> int:
    if not path.endswith(_TELLING_NAMES):
        return 0
    if path.endswith(recognise.FILE_NAMES):
        return PACK
    name = path.rpartition("/")[2]
    return CHART if name == "Chart.yaml" else KUSTOMIZATION if name in KUSTOMIZATION_NAMES else 0


def sniff_content(data: bytes) -> int:
    if len(data) > HUGE_BYTES:
        from vmgate.documents.parsers.huge import readable_part

        data = readable_part(data)
    if b"\0" in data[:4]:  # UTF-16 or UTF-32; the words that matter are ASCII
        data = data.replace(b"\0", b"")
    if _names_ours(data):
        flags = OURS | UNRELEASED if _names_unreleased(data) else OURS
    else:
        flags = CONTEXT if any(word in data for word in _CONTEXT_WORDS) else 0
    if b"#" in data and b"vmgate:" in data:  # one character is far quicker to find
        flags |= DIRECTIVE
    if b"ValidatingAdmissionPolicy" in data:
        flags |= ADMISSION | CONTEXT
    if b"ConfigMap" in data:
        flags |= CONFIG_MAP
    if b"CustomResourceDefinition" in data:
        flags |= DEFINITION
    if b"argoproj.io/v1" in data or b".fluxcd.io/v" in data:
        flags |= DEPLOYER
    if any(map(data.__contains__, recognise.WORDS)):
        flags |= PACK
    return flags


def _names_ours(data: bytes) -> bool:
    for word in _OUR_WORDS:
        if word in data:
            return True
    return b"vmware.com" in data and bool(
        re.search(_BEFORE_A_VERSION, data) or re.search(_AS_API_VERSION, data)
    )


def _names_unreleased(data: bytes) -> bool:
    for word, before in _UNRELEASED_WORDS.items():
        at = data.find(word)
        while at >= 0:
            if re.fullmatch(before, data[max(at - 200, 0) : at].rpartition(b"\n")[2]):
                return True
            at = data.find(word, at + 1)
    return False
