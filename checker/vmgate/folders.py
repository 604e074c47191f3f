"""Lists the files in a folder that the config or a flag names."""

import os

MANIFEST_EXTENSIONS = (".yaml", ".yml", ".json")
ANY_EXTENSION = ("",)


def files_below(path: str, extensions: tuple[str, ...] = MANIFEST_EXTENSIONS) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    return sorted(
        os.path.join(folder, name)
        for folder, _, names in os.walk(path)
        for name in names
        if name.lower().endswith(extensions)
    )
