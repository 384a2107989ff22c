"""The two parts for Roll20: the Mod script that the GM pastes, and the browser extension."""

import hmac
import io
import json
import re
import zipfile
from functools import cache
from pathlib import Path

from spellbridge import __version__
from spellbridge.bundled import LICENCE, SHIM

_ROLL20 = SHIM / "roll20"
_IMPORT = re.compile(r'^import [^;]*? from "([^"]+)";\n', re.MULTILINE)
_ONLY_FOR_MODULES = re.compile(r"^export |^/\*\* @import .*\n", re.MULTILINE)
_SCRIPT = """// Spellbridge {version} for Roll20 (MIT licence). It holds your table's key: do not share or stream it.
(() => {{
"use strict";
const SCRIPT_VERSION = "{version}";

{body}
}})();
"""


def signing_key(gm_token: str) -> str:
    """The extension works out the same from its token. The key does not give the token away."""
    return hmac.new(gm_token.encode(), b"roll20", "sha256").hexdigest()


def mod_script(gm_token: str) -> str:
    """Roll20 takes one script and has no modules, so the sources are joined in one scope of their own."""
    sources = _with_imports(_ROLL20 / "mod/main.mjs").values()
    parts = [_ONLY_FOR_MODULES.sub("", _IMPORT.sub("", source)) for source in sources]
    body = "\n".join([f'const SIGNING_KEY = "{signing_key(gm_token)}";\n', *parts])
    return _SCRIPT.format(version=__version__, body=body)


@cache
def extension_archive() -> bytes:
    """The same for every table, and free of secrets. Unpacked, it is the folder that the browser loads."""
    folder = _ROLL20 / "extension"
    manifest = json.loads((folder / "manifest.json").read_bytes()) | {"version": __version__}
    own = [path for path in sorted(folder.iterdir()) if path.name != "manifest.json"]
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("manifest.json", json.dumps(manifest, indent=2))
        zipped.writestr("LICENSE", LICENCE.read_bytes())
        for path, text in _with_imports(*own).items():
            zipped.writestr(path.relative_to(SHIM.resolve()).as_posix(), text)
    return buffer.getvalue()


def _with_imports(*paths: Path) -> dict[Path, str]:
    """The text of these files and of all that they import, each after its imports."""
    found: dict[Path, str] = {}

    def visit(path: Path) -> None:
        if path not in found:
            text = path.read_text(encoding="utf-8")
            for imported in _IMPORT.findall(text):
                visit((path.parent / imported).resolve())
            found[path] = text

    for path in paths:
        visit(path.resolve())
    return found
