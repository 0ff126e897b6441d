import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "misprint_train"
# Any folder may import these modules.
BASE = {"errors", "words"}
LAYERS = {
    "lexicon": set(),
    "data": {"lexicon"},
    "networks": {"data"},
    "family": {"data", "networks"},
    "tables": {"lexicon", "data", "ranks"},
    "export": {"lexicon", "networks"},
    "tasks": {"lexicon", "data", "networks", "family", "tables", "export"},
    "scorer": {"lexicon", "data", "export"},
}


def module_of(path):
    return path.relative_to(PACKAGE).with_suffix("").as_posix().removesuffix("/__init__")


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            source = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for name in node.names:
                files = [source / f"{name.name}.py", source / name.name / "__init__.py", source.with_suffix(".py")]
                yield module_of(next((file for file in files if file.exists()), source / "__init__.py"))


IMPORTS = {module_of(path): set(imports_of(path)) for path in PACKAGE.rglob("*.py")}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_below_it(layer):
    imported = {
        other.split("/")[0] for own, others in IMPORTS.items() if own.split("/")[0] == layer for other in others
    }
    assert imported - BASE - {layer} <= LAYERS[layer]


def test_every_folder_is_a_layer():
    assert {own.split("/")[0] for own in IMPORTS if "/" in own} == set(LAYERS)


def test_no_module_imports_itself_by_way_of_others():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(IMPORTS)
