"""Tells an image that has no vApp data from one whose snapshot did not save it."""

from vmgate.errors import Unknown
from vmgate.kinds import IMAGE_KINDS
from vmgate.values import Object, dig, put

_PROPERTIES = ("status", "ovfProperties")
# The mark stands in the status because that is what an image in Git gets from the cluster's files.
_NOT_SAVED = ("status", "productInfo", "product")
_MARK = "(not saved)"


def as_saved(image: Object) -> Object:
    """Gives the image with its list of properties spelt out, even if that is empty."""
    status = dig(image, "status", default={})
    return {**image, "status": {**status, "ovfProperties": status.get("ovfProperties") or []}}


def from_snapshot(obj: Object) -> Object:
    """Marks an image that was saved without its vApp data."""
    if obj["kind"] not in IMAGE_KINDS or dig(obj, *_PROPERTIES) is not None:
        return obj
    return obj if dig(obj, "status", "productInfo") else put(obj, _NOT_SAVED, _MARK)


def is_known(image: Object) -> bool:
    """Says whether the image's status shows all of its vApp properties and its product."""
    return bool(image.get("status")) and dig(image, *_NOT_SAVED) != _MARK


def properties(image: Object) -> list[Object]:
    """Gives the vApp properties that a user may set. If they were not saved, they are unknown."""
    if not is_known(image):
        why = "the input does not show them; take the snapshot again with `vmgate snapshot`"
        raise Unknown("the vApp properties of an image", why)
    return [each for each in dig(image, *_PROPERTIES, default=[]) if isinstance(each, dict)]
