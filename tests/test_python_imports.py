"""Imports run one way, counting those made only for type checking or inside a function."""

import ast
from graphlib import TopologicalSorter
from importlib.util import find_spec
from pathlib import Path

import grimp
import pytest


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("spellbridge", "spellrules", cache_dir=None)


def test_no_module_imports_itself_by_any_path(graph):
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)


def test_the_daemons_packages_import_each_other_one_way(graph):
    parts = graph.find_children("spellbridge")
    imports = {
        part: {
            other
            for other in parts - {part}
            if graph.direct_import_exists(importer=part, imported=other, as_packages=True)
        }
        for part in parts
    }
    assert set(TopologicalSorter(imports).static_order()) == parts


@pytest.mark.parametrize("package", ["spellbridge", "spellrules"])
def test_a_packages_init_holds_no_logic(package):
    files = Path(find_spec(package).origin).parent.rglob("__init__.py")
    statements = {type(node) for file in files for node in ast.parse(file.read_text(encoding="utf-8")).body}
    assert statements <= {ast.Expr, ast.ImportFrom, ast.Assign}
