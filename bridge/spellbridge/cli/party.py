"""`spellbridge party`: a party file's casters, loaded into a table."""

import asyncio
import hashlib
import json
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path

import click
import msgspec

from spellbridge.cli.client import gm_connection
from spellbridge.cli.options import TYPED_FILE, data_option, table_option
from spellbridge.cli.printing import pools_in_words
from spellbridge.errors import UserError
from spellbridge.files import party as party_file
from spellbridge.files.text import clipped, printable
from spellbridge.protocol.constants import MAX_MESSAGE_BYTES, PAGE, Message
from spellrules import HouseRules, Sheet

Ask = Callable[[Message], Awaitable[Message]]

# The rest of the request needs room too.
_MAX_SHEET_BYTES = MAX_MESSAGE_BYTES - 200


@click.command()
@click.argument("file", type=TYPED_FILE)
@click.option("--overwrite", is_flag=True, help="Also reset the casters whose entry in the file has not changed.")
@table_option
@data_option
def party(file: Path, overwrite: bool, table: str | None, data: Path) -> None:
    """Load the casters of a party file into a table."""

    async def load() -> None:
        async with gm_connection(data, table) as connection:
            await _load(connection.ask, file, overwrite)

    asyncio.run(load())


async def _load(ask: Ask, file: Path, overwrite: bool) -> None:
    state = _accepted(await ask({"type": "state"}), file)
    sheets = party_file.read(file, HouseRules.from_dict(state["rules"]))
    for sheet in sheets:
        if len(msgspec.json.encode(sheet)) > _MAX_SHEET_BYTES:
            raise UserError(
                f'{file} > caster "{clipped(sheet.name)}": the sheet is too big to send. List fewer spells.'
            )
    present = {row["sheet"]["id"]: Sheet.from_dict(row["sheet"]) for row in state["casters"]}
    differing = {sheet.id for sheet in sheets if present.get(sheet.id, sheet) != sheet}
    loaded = await _last_loaded(ask, differing)
    for sheet in sheets:
        mark = _mark(sheet)
        if not overwrite and (present.get(sheet.id) == sheet or loaded.get(sheet.id, "").startswith(mark)):
            news = "unchanged in the file, so left alone"
        else:
            put = {"type": "put_caster", "id": mark + secrets.token_hex(8), "caster": msgspec.to_builtins(sheet)}
            standing = _accepted(await ask(put), sheet.name)["caster"]
            news = "updated, with the file's hit points and preparation" if sheet.id in present else "added"
            news += f" ({pools})" if (pools := pools_in_words(standing)) else ""
        click.echo(printable(f"{sheet.name}: {news}"))


def _mark(sheet: Sheet) -> str:
    """Begins the id of a request that loads this very sheet, so that the journal remembers what the file said."""
    written = json.dumps(msgspec.to_builtins(sheet), sort_keys=True)
    return f"party:{hashlib.sha256(written.encode()).hexdigest()[:16]}:"


async def _last_loaded(ask: Ask, casters: set[str]) -> dict[str, str]:
    """The id of each caster's last load. The table's own sheet will not do, as the console may have edited it."""
    found: dict[str, str] = {}
    query: Message = {"type": "history", "limit": PAGE}
    while len(found) < len(casters) and (page := _accepted(await ask(query), "The table's history"))["entries"]:
        for entry in page["entries"]:
            if entry["id"].startswith("party:") and (caster := entry.get("caster", {}).get("id")) in casters:
                found.setdefault(caster, entry["id"])
        query["before"] = page["entries"][-1]["seq"]
    return found


def _accepted(answer: Message, subject: object) -> Message:
    if answer["type"] == "error":
        raise UserError(printable(f"{subject}: {answer['message']}"))
    return answer
