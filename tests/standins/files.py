"""The files that the world server hands to browsers."""

import io
import mimetypes
import zipfile
from pathlib import Path

from spellbridge.downloads import foundry_module

WEB = Path(__file__).parent / "web"
SHIPPED = object()
# Windows takes these from its registry, where they are often wrong.
TYPES = {".mjs": "text/javascript", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def content_type(path):
    return TYPES.get(Path(path).suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"


def read_folder(folder, prefix=""):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def read_module(module):
    """A module's files by their path from its manifest. Takes SHIPPED, an installed folder or a zip."""
    if module is None:
        return {}
    if module is SHIPPED:
        return foundry_module.files(None)
    if isinstance(module, bytes) or Path(module).is_file():
        with zipfile.ZipFile(io.BytesIO(module) if isinstance(module, bytes) else module) as archive:
            return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    return read_folder(Path(module))
