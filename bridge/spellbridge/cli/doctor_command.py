"""`spellbridge doctor`: the pre-show check."""

import sys
from pathlib import Path

import click

from spellbridge.cli.client import ask_once
from spellbridge.cli.folders import data_folder
from spellbridge.cli.options import data_option, table_option
from spellbridge.errors import UserError


@click.command()
@data_option
@table_option
@click.option("--no-tabletop", is_flag=True, help="You play at a physical table.")
def doctor(data: Path, table: str | None, no_tabletop: bool) -> None:
    """Check that everything is ready for the show."""
    if data_folder(data).serving_at() is None:
        raise UserError("Spellbridge is not running. Start it, then check again in another window.")
    checks = ask_once(data, table, {"type": "checkup", "tabletop": not no_tabletop})["checks"]
    for check in checks:
        line = "".join(filter(str.isprintable, f"{check['name']}: {check['text']}"))
        click.echo(f"{click.style('ok ', fg='green') if check['ok'] else click.style('FIX', fg='red')}  {line}")
    sys.exit(not all(check["ok"] for check in checks))
