"""Writing a file so that it is either whole or not there, whenever the program or the computer stops."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_IN_USE_PATIENCE_SECONDS = 2
_IN_USE_RETRY_SECONDS = 0.05


def when_not_in_use(change: Callable[[], T]) -> T:
    """Windows refuses to rename, replace or delete an open file, and virus scanners open new files for a moment."""
    deadline = time.monotonic() + _IN_USE_PATIENCE_SECONDS
    while sys.platform == "win32" and time.monotonic() < deadline:
        with suppress(PermissionError):
            return change()
        time.sleep(_IN_USE_RETRY_SECONDS)
    return change()


def delete(path: Path) -> None:
    when_not_in_use(lambda: path.unlink(missing_ok=True))


@contextmanager
def scratch_file(path: Path) -> Iterator[Path]:
    """An empty file that only this user can read, and that is deleted afterwards unless it was renamed."""
    delete(path)
    path.touch(mode=0o600)
    try:
        yield path
    finally:
        delete(path)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A draft to write, which takes the target's name once it is whole and on disk."""
    with scratch_file(target.with_name(f"{target.name}.spellbridge-draft")) as draft:
        yield draft
        put_in_place(draft, target)


def put_in_place(draft: Path, target: Path) -> None:
    with when_not_in_use(lambda: draft.open("r+b")) as file:
        os.fsync(file.fileno())
    when_not_in_use(lambda: draft.replace(target))
    # The new name is on disk only once its folder is. Windows, and some file systems, cannot flush a folder.
    if sys.platform != "win32":
        with suppress(OSError):
            folder = os.open(target.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
