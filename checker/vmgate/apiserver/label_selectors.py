"""Kubernetes label selectors."""

from vmgate.values import Object


def requirements(selector: Object) -> list[tuple[str, str, list[str]]]:
    """A label selector as key, operator and values."""
    return [
        *((key, "In", [value]) for key, value in selector.get("matchLabels", {}).items()),
        *(
            (each["key"], each["operator"], each.get("values", []))
            for each in selector.get("matchExpressions", ())
        ),
    ]


def unmet_keys(selector: Object, labels: dict[str, str]) -> list[str]:
    """Gives the keys on which a well-formed selector rejects the labels."""
    return [
        key
        for key, operator, values in requirements(selector)
        if (labels.get(key) in values if values else key in labels)
        != (operator in ("In", "Exists"))
    ]
