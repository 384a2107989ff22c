"""From `--data` to a data folder that is ready for use. Only some commands may make a new one."""

from contextlib import suppress
from pathlib import Path

import click

from spellbridge.backups.upgrade import needs_upgrade, upgrade
from spellbridge.cli.options import usual_folder
from spellbridge.cli.printing import ProgressLines
from spellbridge.data_folder import AlreadyServing, DataFolder
from spellbridge.errors import UserError


def data_folder(data: Path) -> DataFolder:
    """The folder as it is: neither made nor upgraded."""
    return DataFolder(data, on_wait=lambda: _say("Waiting for another Spellbridge command to finish with the data."))


def require_journal(folder: DataFolder) -> DataFolder:
    if folder.is_new:
        raise UserError(
            f"There is no journal in {folder.path}. Check --data, or start Spellbridge there once to make a new one."
        )
    return folder


def existing_folder(data: Path) -> DataFolder:
    return _upgraded(require_journal(data_folder(data)))


def new_or_existing_folder(data: Path) -> DataFolder:
    folder = data_folder(data)
    if folder.is_new:
        # A second start may get there first.
        with suppress(AlreadyServing):
            folder.ensure_journal()
            announce_new(folder)
    return _upgraded(folder)


def folder_to_play_in(data: Path) -> DataFolder:
    """A slip of typing cannot lead to the usual folder, and hardly to an empty one, so those may be new."""
    is_intended = data == usual_folder() or (data.is_dir() and not any(data.iterdir()))
    return new_or_existing_folder(data) if is_intended else existing_folder(data)


def announce_new(folder: DataFolder) -> None:
    _say(f"Created a new data folder at {folder.path}")


def _upgraded(folder: DataFolder) -> DataFolder:
    if not needs_upgrade(folder):
        return folder
    # This waits for another start that is upgrading already.
    is_served = folder.serving_at() is not None
    if needs_upgrade(folder):
        if is_served:
            raise UserError(f"An earlier version of Spellbridge is still running on {folder.path}. Stop it first.")
        _say("Upgrading your data for this version of Spellbridge. It is safe to stop, and to start again later.")
        with suppress(AlreadyServing):
            if kept := upgrade(folder, ProgressLines()):
                _say(f"Upgraded. A copy of the old journal is in {kept}")
    return folder


def _say(text: str) -> None:
    click.echo(text, err=True)
