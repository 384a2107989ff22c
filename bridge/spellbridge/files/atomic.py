"""Writing a file so that it is either whole or not there, whenever the program or the computer stops."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def scratch_file(path: Path) -> Iterator[Path]:
    """An empty file that only this user can read, and that is deleted afterwards unless it was renamed."""
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A draft to write, which takes the target's name once it is whole and on disk."""
    with scratch_file(target.with_name(f"{target.name}.spellbridge-draft")) as draft:
        yield draft
        put_in_place(draft, target)


def put_in_place(draft: Path, target: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(target)
    # The new name is on disk only once its folder is. Windows, and some file systems, cannot flush a folder.
    if sys.platform != "win32":
        with suppress(OSError):
            folder = os.open(target.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
