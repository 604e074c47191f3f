"""The package has the shape that docs/architecture.md describes."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "checker/vmgate"
PAGE = (ROOT / "docs/architecture.md").read_text()
TABLE = PAGE.partition("## The package")[2].partition("##")[0]
ROWS = [re.findall(r"`(\w+)`", line.split("|")[1]) for line in TABLE.splitlines() if "| `" in line]
RANKS = {name: rank for rank, names in enumerate(ROWS) for name in names}
MOST_MODULES_IN_A_FOLDER = 15

FILES = {
    ".".join(file.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): file
    for file in PACKAGE.rglob("*.py")
    if file.parent != PACKAGE or not file.name.startswith("__")
}
TREES = {module: ast.parse(file.read_text(encoding="utf-8")) for module, file in FILES.items()}


def imports_of(tree):
    """Those inside functions and those for type checking count too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "vmgate":
            module = node.module.partition(".")[2]
            for alias in node.names:
                inner = f"{module}.{alias.name}".lstrip(".")
                yield inner if inner in FILES else module


IMPORTS = {module: set(imports_of(tree)) for module, tree in TREES.items()}


def top(module):
    return module.partition(".")[0]


def test_the_table_has_every_package():
    packages = {init.parent.name for init in PACKAGE.glob("*/__init__.py")}
    assert packages <= RANKS.keys() <= set(map(top, FILES))


def test_no_package_imports_from_a_later_row():
    upward = {
        (module, imported)
        for module in IMPORTS
        for imported in IMPORTS[module]
        if RANKS.get(top(imported), 0) > RANKS.get(top(module), 0)
    }
    assert upward == set()


def test_there_is_no_import_cycle():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= FILES.keys()


def test_commands_use_only_what_the_engine_exports():
    inner = {
        (module, imported)
        for module in IMPORTS
        for imported in IMPORTS[module]
        if top(module) != "engine" and imported.startswith("engine.")
    }
    assert inner == set()


def test_no_folder_is_crowded():
    sizes = Counter(file.parent for file in FILES.values() if file.name != "__init__.py")
    assert [folder for folder, size in sizes.items() if size > MOST_MODULES_IN_A_FOLDER] == []


def test_each_public_class_has_a_name_of_its_own():
    classes = (node for tree in TREES.values() for node in tree.body)
    names = Counter(node.name for node in classes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_the_page_names_only_files_that_exist():
    named = re.findall(r"`([\w/]+\.(?:py|yaml))`", PAGE)
    assert named
    assert [n for n in named if not ((PACKAGE / n).exists() or (ROOT / n).exists())] == []
