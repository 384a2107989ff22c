"""`spellbridge party`: a party file's casters, loaded into a table."""

import asyncio
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import click
import msgspec

from spellbridge.cli.client import GmConnection, gm_connection
from spellbridge.cli.folders import folder_to_play_in
from spellbridge.cli.options import TYPED_FILE, data_option, table_option
from spellbridge.cli.printing import pools_in_words
from spellbridge.cli.stopping import run_command
from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError
from spellbridge.files import party_file
from spellbridge.files.party_merge import Remaining, merged, overwritten
from spellbridge.files.text import clipped, printable
from spellbridge.journal import party_loads, tables
from spellbridge.journal.database import read_only
from spellbridge.protocol.constants import MAX_MESSAGE_BYTES, Message
from spellrules import HouseRules, RuleError, Sheet, enlist

# The rest of the request needs room too.
_MAX_SHEET_BYTES = MAX_MESSAGE_BYTES - 200


class _Load(NamedTuple):
    in_file: Sheet
    hash: str
    last_loaded: Sheet | None
    overwrite: bool


@click.command()
@click.argument("file", type=TYPED_FILE)
@click.option("--overwrite", is_flag=True, help="Replace each sheet whole, with the file's hit points and preparation.")
@table_option
@data_option
def party(file: Path, overwrite: bool, table: str | None, data: Path) -> None:
    """Load a party file, or a stat block, into a table."""
    folder = folder_to_play_in(data)

    async def load_all() -> None:
        async with gm_connection(data, table) as gm:
            state = await gm.require({"type": "state"})
            sheets = party_file.read(file, HouseRules.from_dict(state["rules"]))
            loads = await asyncio.to_thread(_with_last_loads, folder, table, sheets, overwrite)
            # Every caster is checked before any is loaded.
            for load in loads:
                _check(file, load, state)
            for load in loads:
                click.echo(printable(f"{load.in_file.name}: {await _put(gm, load, state)}"))

    run_command(load_all())


def _with_last_loads(folder: DataFolder, table: str | None, sheets: list[Sheet], overwrite: bool) -> list[_Load]:
    loads = []
    with folder.explaining_faults(), closing(read_only(folder.journal)) as database:
        table_id = tables.find_table(database, table).id
        last_hashes = party_loads.last_hashes(database, table_id)
        for sheet in sheets:
            now, last = party_loads.hash_of(msgspec.to_builtins(sheet)), last_hashes.get(sheet.id, "")
            kept = party_loads.sheet_of(database, table_id, last)
            last_loaded = sheet if now == last else msgspec.json.decode(kept, type=Sheet) if kept else None
            loads.append(_Load(sheet, now, last_loaded, overwrite))
            if not (kept and now == last):
                with folder.transaction() as journal:
                    party_loads.keep(journal, table_id, msgspec.to_builtins(sheet))
    return loads


def _check(file: Path, load: _Load, state: Message) -> None:
    where = f'{file} > caster "{clipped(load.in_file.name)}"'
    if (sheet := _sheet_to_put(load, state)) is None:
        return
    if len(msgspec.json.encode(sheet)) > _MAX_SHEET_BYTES:
        raise UserError(f"{where}: the sheet is too big to send. List fewer spells.")
    try:
        enlist(sheet, HouseRules.from_dict(state["rules"]))
    except RuleError as fault:
        advice = "The change clashes with an edit that was made at the table. --overwrite takes the file's sheet whole."
        raise UserError(printable(f"{where}: {fault} {advice}")) from None


def _row_of(load: _Load, state: Message) -> Message | None:
    return next((row for row in state["casters"] if row["sheet"]["id"] == load.in_file.id), None)


def _sheet_to_put(load: _Load, state: Message) -> Sheet | None:
    """None if nothing has changed in the file."""
    if (row := _row_of(load, state)) is None:
        return load.in_file
    at_table, rules = Sheet.from_dict(row["sheet"]), HouseRules.from_dict(state["rules"])
    counts = {(each["resource"], *each["path"]): Remaining(each["left"], each["full"]) for each in row["stock"]}
    if load.overwrite:
        return overwritten(load.in_file, at_table, counts, rules)
    if load.in_file == load.last_loaded:
        return None
    return merged(load.in_file, load.last_loaded, at_table, counts, rules)


async def _put(gm: GmConnection, load: _Load, state: Message) -> str:
    """Returns what happened, in words."""
    while sheet := _sheet_to_put(load, state):
        request = {"type": "put_caster", "id": party_loads.request_id(load.hash), "caster": sheet, "seen": state["seq"]}
        answer = await gm.ask(request)
        if answer["type"] != "error":
            changed = "replaced by the file's sheet" if load.overwrite else "updated with what changed in the file"
            news = changed if _row_of(load, state) else "added"
            return f"{news} ({pools})" if (pools := pools_in_words(answer["caster"])) else news
        if answer["code"] != "stale_sheet":
            raise UserError(printable(f"{sheet.name}: {answer['message']}"))
        # She has cast or been hurt in the last moment, so her counts are read again.
        state = await gm.require({"type": "state", "caster": sheet.id})
    return "unchanged in the file, so left alone"
