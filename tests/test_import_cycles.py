"""The JavaScript's imports run one way, counting type imports in comments and dynamic imports."""

import os
import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

TOP = Path(__file__).resolve().parents[1]
SOURCES = ("js-shim/core", "js-shim/foundry", "js-shim/roll20", "bridge/spellbridge/pages")
# A part of a template, as in import(`./systems/${id}/adapter.mjs`), stands for every name that fits.
IMPORT = re.compile(r"""\b(?:from|import)[\s*]*\(?\s*["'`]([./][^"'`\n]*)["'`]""")


def imported_by(file, top):
    for target in IMPORT.findall(file.read_text(encoding="utf-8")):
        target = re.sub(r"\$\{.*?\}", "*", target.replace("/pages/", "/bridge/spellbridge/pages/", target[0] == "/"))
        path = os.path.relpath(top / target[1:] if target[0] == "/" else file.parent / target, top)
        found = [*top.glob(path), *top.glob(f"{path}.d.ts")]
        assert found, f"{file} imports {target}, which does not exist."
        yield from found


def cycle_in(top, folders):
    files = [file for folder in folders for file in (top / folder).rglob("*") if file.suffix in (".mjs", ".js", ".ts")]
    assert files
    try:
        TopologicalSorter({file: list(imported_by(file, top)) for file in files}).prepare()
    except CycleError as cycle:
        return [file.relative_to(top).as_posix() for file in reversed(cycle.args[1])]
    return []


def test_the_shim_and_the_pages_have_no_import_cycle():
    assert cycle_in(TOP, SOURCES) == []


@pytest.mark.parametrize(
    "back",
    [
        'import { a } from "./a.mjs";',
        'import "./a.mjs";',
        '/** @import { A } from "./a.mjs" */',
        '/** @type {import("./a.mjs").A} */',
        "await import(`./${name}.mjs`);",
    ],
)
def test_each_way_of_importing_counts(tmp_path, back):
    (tmp_path / "a.mjs").write_text('export * from "./b";')
    (tmp_path / "b.d.ts").write_text(back)
    assert set(cycle_in(tmp_path, ["."])) == {"a.mjs", "b.d.ts"}
