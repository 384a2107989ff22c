"""The rules reach nothing outside themselves: no bridge, no I/O, no clock and no randomness."""

import ast
from pathlib import Path

import spellrules

PURE_MODULES = {"spellrules", "msgspec", "simpleeval", "ast", "collections", "difflib", "functools", "hashlib"}
PURE_MODULES |= {"itertools", "math", "operator", "re", "tomllib", "typing", "unicodedata"}
# It reads the presets that are packaged with the rules, each of them once.
PRESET_READER = "importlib.resources"
IMPURE_BUILTINS = {"open", "print", "input", "eval", "exec", "__import__"}

NODES = [
    node
    for path in Path(spellrules.__file__).parent.rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
]


def test_only_pure_modules_are_imported():
    imported = {alias.name for node in NODES if isinstance(node, ast.Import) for alias in node.names}
    imported |= {node.module for node in NODES if isinstance(node, ast.ImportFrom) and not node.level}
    assert {"msgspec"} <= {name.partition(".")[0] for name in imported - {PRESET_READER}} <= PURE_MODULES


def test_no_impure_builtin_is_used():
    assert {
        node.id for node in NODES if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    } & IMPURE_BUILTINS == set()
