"""`spellbridge backup` and `spellbridge restore`."""

import time
from pathlib import Path

import click

from spellbridge.backups.backup import back_up
from spellbridge.backups.restore import restore as restore_backup
from spellbridge.cli.folders import announce_new, data_folder, require_journal
from spellbridge.cli.options import EXISTING_FILE, NEW_FILE, data_option
from spellbridge.cli.output_files import check_output
from spellbridge.cli.printing import ProgressLines
from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError


@click.command()
@click.argument("file", type=NEW_FILE, required=False)
@data_option
def backup(file: Path | None, data: Path) -> None:
    """Copy every table to FILE. Spellbridge may be running."""
    folder = require_journal(data_folder(data))
    file = file or Path(f"spellbridge-{time.strftime('%Y-%m-%d-%H%M%S')}.sqlite3")
    check_output(file, folder)
    back_up(folder, file, ProgressLines())
    click.echo(f"Backed up to {file}. It holds your tokens, so keep it private.")


@click.command()
@click.argument("file", type=EXISTING_FILE, required=False)
@click.option("--latest", is_flag=True, help="Instead of FILE, the latest of the automatic backups.")
@data_option
def restore(file: Path | None, latest: bool, data: Path) -> None:
    """Go back to the backup in FILE. Stop Spellbridge first."""
    folder = data_folder(data)
    if latest == (file is not None):
        raise click.UsageError("Name the backup's FILE, or use --latest.")
    if not (file := file or folder.latest_backup()):
        raise UserError(f"There is no backup in {folder.backups}.")
    restore_and_report(folder, file)


def restore_and_report(folder: DataFolder, file: Path) -> None:
    is_new = folder.is_new
    restored = restore_backup(folder, file, ProgressLines())
    if is_new:
        announce_new(folder)
    click.echo(f"Restored. What was there before is in {restored.set_aside}" if restored.set_aside else "Restored.")
    for name in restored.new_tokens:
        click.echo(f"{name} has a new token. If its tabletop or an overlay no longer connects, set it up again.")
