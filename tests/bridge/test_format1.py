"""Stored values of journal format 1 that no fixture happens to hold."""

import json

from msgspec import msgpack

from spellbridge.journal.history import Row
from spellbridge.migration.format1 import TableConversion
from tests.bridge.requests import cast, figures, rest, show, sorcerer, undo


async def upgrade(local, *, hidden=False, alias=None):
    """Mira has spent 2 mana that none of her entries explains, as an undo in 0.1.0 could leave her."""
    sheet = json.dumps(sorcerer(hidden=hidden)["caster"]).encode()
    state = msgpack.encode([{("mana",): 2}, {}, (), "0123456789ab", 1, 1, None, {}, True, alias])
    conversion = TableConversion({"mira": sheet}, {"mira": state}, None, None)
    row = Row(1, 1, "old", None, 0, 0, "mira", None, msgpack.encode(["put_caster", "mira"]), None, b"{}")
    history = local.history
    history.append(row._replace(record=conversion.record(row)))
    history.sheets["mira"] = sheet
    history.states, history.table_state = conversion.finish()
    await local.restart()


async def test_a_rest_straight_after_the_upgrade_stands_through_a_later_undo(local):
    await upgrade(local)
    rested = await local.do(rest())
    assert figures(await local.do(undo(await local.do(cast()))), "mana") == (6,)
    assert figures(await local.do(undo(rested)), "mana") == (4,)


async def test_an_old_alias_keeps_its_id_and_her_own_name_gets_another(local):
    await upgrade(local, hidden=True, alias="A beggar")
    assert local.snapshot()["casters"][0]["id"] == "0123456789ab"
    await local.do(show(shown=False))
    await local.do(show())
    assert local.snapshot()["casters"][0]["id"] != "0123456789ab"
