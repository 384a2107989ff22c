"""The checksum that ends a backup or an export. It follows the database's last page, where SQLite ignores it."""

import hashlib
from pathlib import Path

from spellbridge.progress import Progress

_LABEL = b"Spellbridge SHA-256:"
_LENGTH = len(_LABEL) + hashlib.sha256().digest_size
_BLOCK = 1 << 20


def append(path: Path, progress: Progress) -> None:
    digest = _digest(path, path.stat().st_size, progress)
    with path.open("ab") as file:
        file.write(_LABEL + digest)


def matches(path: Path, progress: Progress) -> bool | None:
    """None if the file ends with no checksum."""
    size = path.stat().st_size - _LENGTH
    # A database's own length is a multiple of 512, so a journal that may be in use is never opened here.
    if size % 512:
        return None
    with path.open("rb") as file:
        file.seek(size)
        return file.read() == _LABEL + _digest(path, size, progress)


def _digest(path: Path, size: int, progress: Progress) -> bytes:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for start in range(0, size, _BLOCK):
            digest.update(file.read(min(_BLOCK, size - start)))
            progress("Working out the checksum", start / size)
    return digest.digest()
