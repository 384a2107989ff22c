"""`spellbridge table`: the tables of a data folder."""

import json
from pathlib import Path

import click

from spellbridge.backups import transfer
from spellbridge.cli.folders import existing_folder, new_or_existing_folder
from spellbridge.cli.options import EXISTING_FILE, NEW_FILE, data_option, table_option
from spellbridge.cli.output_files import check_output
from spellbridge.cli.printing import ProgressLines
from spellbridge.journal import tables


@click.group()
def table() -> None:
    """Add, list, export and import tables."""


@table.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print each table's tokens, for scripts.")
def add(names: tuple[str, ...], data: Path, as_json: bool) -> None:
    """Add tables, each with its own tokens and house rules."""
    folder = new_or_existing_folder(data)
    with folder.transaction() as database:
        added = [folder.add_table(database, name) for name in names]
        secrets = [tables.tokens(database, new) for new in added]
    for new, secret in zip(added, secrets, strict=True):
        if as_json:
            click.echo(json.dumps({"name": new.name, "gm_token": secret["gm"], "viewer_token": secret["viewer"]}))
        else:
            click.echo(f'Added {new.name}. Open it with: spellbridge --table "{new.name}"')


@table.command("list")
@data_option
def list_tables(data: Path) -> None:
    """List the tables, and where their house rules are."""
    folder = existing_folder(data)
    with folder.transaction() as database:
        found = tables.all_tables(database)
    click.echo("\n".join(f"{each.name}: {folder.rules_file(each)}" for each in found) or "There is no table yet.")


@table.command()
@click.argument("file", type=NEW_FILE)
@table_option
@data_option
def export(file: Path, table: str | None, data: Path) -> None:
    """Write one table to FILE: its casters, history and house rules, but not its tokens."""
    folder = existing_folder(data)
    check_output(file, folder)
    transfer.export_table(folder, table, file, ProgressLines())
    click.echo(f"Exported to {file}")


@table.command("import")
@click.argument("file", type=EXISTING_FILE)
@click.option("--name", help="What to call it, if not what it was called.")
@data_option
def import_table(file: Path, name: str | None, data: Path) -> None:
    """Add the table that was exported to FILE."""
    progress = ProgressLines()
    checked = transfer.check_export(file, progress)
    imported = transfer.import_table(new_or_existing_folder(data), checked, name, progress)
    click.echo(f"Imported {imported.name}. Pair its tabletop again.")
