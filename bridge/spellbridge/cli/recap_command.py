"""`spellbridge recap`: an evening as a file."""

from datetime import datetime
from pathlib import Path

import click

from spellbridge.cli.client import ask_once
from spellbridge.cli.folders import existing_folder
from spellbridge.cli.options import NEW_FILE, data_option, overwrite_option, table_option
from spellbridge.cli.output_files import write_output

# A date alone is refused, as midnight would put every chapter hours late.
_DATE_AND_TIME = click.DateTime(["%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S"])


@click.command()
@data_option
@table_option
@click.option("--format", type=click.Choice(["markdown", "csv", "jsonl"]), default="markdown", show_default=True)
@click.option("--spoilers", is_flag=True, help="Include hidden casters and secret casts.")
@click.option("--before", type=click.IntRange(1), metavar="ENTRY", help="The evening before this entry, not the last.")
@click.option("--stream-start", type=_DATE_AND_TIME, help="When the video began, in local time, for its chapters.")
@click.option("--output", type=NEW_FILE, help="Write to this file.")
@overwrite_option
def recap(
    data: Path,
    table: str | None,
    format: str,
    spoilers: bool,
    before: int | None,
    stream_start: datetime | None,
    output: Path | None,
    overwrite: bool,
) -> None:
    """Export the last evening."""
    folder = existing_folder(data)
    start = int(stream_start.timestamp() * 1000) if stream_start else None
    query = {"type": "recap", "format": format, "spoilers": spoilers, "before": before, "stream_start": start}
    text = ask_once(data, table, query).get("text", "").encode()
    if output:
        write_output(output, text, overwrite=overwrite, folder=folder)
    else:
        click.echo(text, nl=False)
