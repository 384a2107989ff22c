"""The module's imports run one way, counting those that are dynamic or only bring in types."""

import graphlib
import re

from spellbridge.bundled import SHIM

IMPORT = re.compile(r"""(?:\bfrom|\bimport\(?)\s*"(\.[^"]+)\"""")


def imported_by(path):
    for target in IMPORT.findall(path.read_text(encoding="utf-8")):
        named = (path.parent / target).resolve()
        yield named if named.is_file() else named.with_name(f"{named.name}.d.ts")


def test_no_file_imports_itself_by_way_of_others():
    files = [path.resolve() for folder in ("core", "foundry") for path in (SHIM / folder).rglob("*")]
    imports = {path: set(imported_by(path)) for path in files if path.suffix in (".mjs", ".ts")}

    assert set(graphlib.TopologicalSorter(imports).static_order()) == set(imports)
