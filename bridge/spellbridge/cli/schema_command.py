"""`spellbridge schema`: the protocol's JSON Schema."""

import json

import click

from spellbridge.protocol.json_schema import schema as protocol_schema


@click.command()
def schema() -> None:
    """Print the JSON Schema of the protocol."""
    click.echo(json.dumps(protocol_schema(), indent=1))
