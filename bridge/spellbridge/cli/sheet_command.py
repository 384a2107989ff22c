"""`spellbridge sheet`: the figures of a party file's casters."""

from pathlib import Path

import click

from spellbridge.cli.lookup import find_caster, house_rules
from spellbridge.cli.options import TYPED_FILE, rules_option
from spellbridge.cli.printing import columns
from spellbridge.files import party_file
from spellbridge.files.text import printable
from spellrules import enlist, figures


@click.command()
@click.argument("file", type=TYPED_FILE)
@click.argument("name", required=False)
@rules_option
def sheet(file: Path, name: str | None, rules: Path | None) -> None:
    """Show each caster's figures, with their working."""
    house = house_rules(rules)
    sheets = party_file.read(file, house) if name is None else [find_caster(file, name, house)]
    blocks = [
        [printable(f"{one.name} ({one.id}{', hidden' if one.hidden else ''})"), *columns(figures(enlist(one, house)))]
        for one in sheets
    ]
    click.echo("\n\n".join(map("\n".join, blocks)))
