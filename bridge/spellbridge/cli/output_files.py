"""The files that commands write. None replaces a file unasked, and none ever replaces Spellbridge's own data."""

import sys
from pathlib import Path

import click

from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError
from spellbridge.journal.database import looks_like_journal


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def check_output(file: Path, folder: DataFolder) -> None:
    """For a backup or an export, which always needs a new name."""
    _refuse_our_data(file, folder)
    if file.exists():
        raise UserError(f"{file} exists already. Choose another name.")


def write_output(file: Path, content: bytes, *, overwrite: bool, folder: DataFolder | None = None) -> None:
    _refuse_our_data(file, folder)
    if file.is_file() and not (file.stat().st_size == len(content) and file.read_bytes() == content):
        if looks_like_journal(file):
            raise UserError(f"{file} is a Spellbridge journal or backup, so it is never replaced. Choose another name.")
        if not (overwrite or (is_interactive() and click.confirm(f"{file} exists already. Replace it?", err=True))):
            raise UserError(f"{file} exists already. Choose another name, or add --overwrite.")
    file.write_bytes(content)


def _refuse_our_data(file: Path, folder: DataFolder | None) -> None:
    """The file may lie in another data folder than the command's own."""
    folders = [other for parent in file.resolve().parents if (other := DataFolder(parent)).journal.exists()]
    if any(each.owns(file) for each in [*folders, *filter(None, [folder])]):
        raise UserError(f"{file} is part of Spellbridge's own data, so it is never replaced. Choose another name.")
