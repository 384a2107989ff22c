"""`spellbridge replay`: a file of requests, played through the daemon and printed as cards."""

import secrets
from collections import Counter
from pathlib import Path

import click
from click.core import ParameterSource

from spellbridge.cli.client import gm_connection
from spellbridge.cli.folders import folder_to_play_in
from spellbridge.cli.options import TYPED_FILE, data_option, table_option
from spellbridge.cli.stopping import run_command
from spellbridge.cli.transcript import RequestLine, Transcript
from spellbridge.errors import UserError
from spellbridge.files import requests_file
from spellbridge.protocol import codec
from spellbridge.protocol.constants import MAX_MESSAGE_BYTES, Message
from spellbridge.protocol.requests import Notice

# Requests that are sent together share a write to disk. The daemon answers them in order.
BATCH = 200


@click.command()
@click.argument("file", type=TYPED_FILE)
@table_option
@data_option
def replay(file: Path, table: str | None, data: Path) -> None:
    """Play a JSON Lines file of requests, and print the cards.

    The table is a throwaway, unless you give --table or --data.
    """
    steps = [_step(file, line, request) for line, request in requests_file.read(file).items()]
    is_real = table or click.get_current_context().get_parameter_source("data") is ParameterSource.COMMANDLINE
    if is_real:
        folder_to_play_in(data)
    tally = run_command(_play(steps, data if is_real else None, table))
    click.echo(", ".join(f"{count} {fate}" for fate, count in tally.items()) + ".")
    if tally["refused"]:
        raise SystemExit(1)


def _step(file: Path, line: int, request: Message) -> RequestLine:
    """Stops at the lines that the daemon would not answer."""
    if "id" not in request:
        request["id"] = secrets.token_hex(8)
    frame = codec.encode(request)
    if len(frame) > MAX_MESSAGE_BYTES:
        raise UserError(f"{file}, line {line}: a request may be at most {MAX_MESSAGE_BYTES >> 20} MB.")
    decoded = codec.decode(frame)
    if isinstance(decoded, Notice):
        raise UserError(f"{file}, line {line}: `{request['type']}` is a tabletop's message, not a request.")
    return RequestLine(line, decoded.id, frame)


async def _play(steps: list[RequestLine], data: Path | None, table: str | None) -> Counter[str]:
    async with gm_connection(data, table) as connection:
        transcript = Transcript((await connection.ask({"type": "history", "limit": 1}))["seq"])
        for start in range(0, len(steps), BATCH):
            batch = steps[start : start + BATCH]
            for step in batch:
                await connection.socket.send(step.frame, text=True)
            click.echo("\n".join([transcript.tell(step, await connection.answer_to(step.id)) for step in batch]))
    return transcript.tally
