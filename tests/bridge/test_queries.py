"""Reading a table, the lease, the clock and the pre-show check."""

from spellbridge import __version__
from tests.bridge.requests import (
    AHEAD,
    card,
    cast,
    focus_cast,
    mage,
    refusal,
    rest,
    sorcerer,
    spell,
    standing,
    wizard,
)


async def claim(tabletop, sent=1):
    await tabletop.send({"type": "heartbeat", "sent": sent})
    return await tabletop.next("lease", sent=sent)


async def faults(gm, **fields):
    return [check["id"] for check in (await gm.ask(type="checkup", **fields))["checks"] if not check["ok"]]


async def test_state_has_the_sheet_and_what_is_left_of_it(gm):
    await gm.do(wizard())
    await gm.do(cast(3, "Haste"))
    [mira] = (await gm.ask(type="state"))["casters"]
    assert mira["sheet"] == wizard()["caster"] | {"spellbooks": mira["sheet"]["spellbooks"]}
    assert {"resource": "prepared", "path": ["wizard", "haste", "3"], "name": "Haste", "left": 0, "full": 1} in mira[
        "stock"
    ]
    assert (await refusal(gm, type="state", caster="nobody"))["code"] == "unknown_caster"


async def test_recall_quotes_and_abilities_are_served(gm):
    await gm.do(wizard(special_abilities=[{"id": "hex", "name": "Hex", "per_day": 1}]))
    await gm.do(cast(3, "Haste"))
    assert (await gm.do(type="recall", caster="mira", spell=spell("Haste", 3)))["caster"]["mana"] == 5
    assert (await gm.do(type="use_ability", caster="mira", ability="hex"))["result"]["uses_left"] == 0
    assert (await refusal(gm, type="use_ability", caster="mira", ability="hex"))["waivable"]
    await gm.do(mage())
    quote = await gm.ask(type="focus_quote", caster="ilka", spell=focus_cast()["spell"], up_to=2)
    assert {row["strength"] for row in quote["rows"]} == {1, 2}


async def test_history_is_paged_newest_first(gm):
    entries = [await gm.do(request) for request in (sorcerer(), *[rest()] * 4)][::-1]
    assert (await gm.ask(type="history", limit=2))["entries"] == entries[:2]
    assert (await gm.ask(type="history", before=4))["entries"] == entries[2:]
    assert (await gm.ask(type="history", before=0))["entries"] == []


async def test_catch_up_notices_a_cursor_that_does_not_fit(gm):
    async def restored(after, key):
        return (await gm.ask(type="catch_up", after=after, key=key)).get("restored")

    first, second = await gm.do(sorcerer()), await gm.do(cast())
    assert (await gm.ask(type="catch_up", after=1, key=first["key"]))["entries"] == [second]
    assert await restored(0, "") is None
    assert await restored(1, second["key"]) == await restored(3, "") == "journal"
    for seq in (2, 1, 99):
        await gm.send({"type": "applied", "seq": seq})
    assert await restored(1, first["key"]) == "world"
    assert await restored(2, second["key"]) is None


async def test_one_tabletop_acts_and_another_takes_over_when_it_leaves(table, gm):
    first, second = await table.gm("tabletop"), await table.gm("tabletop")
    assert not (await claim(gm))["acting"]
    assert await claim(first) == {"type": "lease", "acting": True, "sent": 1, "ms": 6000}
    assert not (await claim(second))["acting"]
    await first.close()
    await gm.next("presence", tabletops=[{"acting": False, "report": None}])
    assert (await claim(second, 2))["acting"]


async def test_a_tabletop_that_ignores_heartbeats_loses_only_the_lease(brisk_daemon):
    table = brisk_daemon.add_table()
    frozen, awake = await table.gm("tabletop"), await table.gm("tabletop")
    assert (await claim(frozen))["acting"]
    while not (await claim(awake))["acting"]:
        await awake.next("heartbeat")
    assert (await frozen.do(sorcerer()))["seq"] == 1


async def test_a_spell_of_two_rounds_ends_after_the_second_round_that_follows(gm):
    await gm.do(mage())
    await gm.do(type="clock", round=1, time=0)
    await gm.do(focus_cast(AHEAD, lasts={"rounds": 2}))
    for round in (2, 3):
        assert (await gm.do(type="clock", round=round, time=6 * round))["casters"][0]["lasting"]
    last = await gm.do(type="clock", round=4, time=24)
    assert last["casters"][0]["lasting"] == []
    assert card(last)["lines"] == [["Ilka", "Stone Skin"]]
    assert (await gm.ask(type="state"))["clock"] == {"round": 4, "time": 24}


async def test_secret_spells_run_out_with_a_word_to_their_casters_alone(gm):
    for request in (mage(), mage(id="lich", hidden=True)):
        await gm.do(request)
    await gm.do(focus_cast(AHEAD, lasts={"hours": 1}, secret=True))
    await gm.do(focus_cast(AHEAD, lasts={"hours": 1}, caster="lich"))
    await gm.do(type="clock", seconds=3599)
    assert (await standing(gm, "ilka"))["lasting"][0]["seconds"] == 1
    last = await gm.do(type="clock", seconds=1)
    readers = [(card["audience"], card.get("for_owners"), card["caster"]) for card in last["effects"]]
    assert readers == [("gm", True, "ilka"), ("gm", None, "lich")]
    assert [caster["lasting"] for caster in last["casters"]] == [[], []]
    assert (await refusal(gm, type="clock", seconds=1, time=1))["code"] == "bad_request"


async def test_the_checkup_clears_as_the_table_gets_ready(table, gm):
    assert await faults(gm) == ["pairing", "party", "overlays"]
    await gm.do(sorcerer())
    viewer = await table.viewer()
    assert await faults(gm, tabletop=False) == []
    tabletop = await table.gm("tabletop")
    await tabletop.send({"type": "report", "version": "0.0.1", "problems": ["A sheet has a fault."]})
    await claim(tabletop)
    assert await faults(gm) == ["versions", "problem:0"]
    await tabletop.send({"type": "report", "version": __version__})
    await claim(tabletop, 2)
    assert await faults(gm) == []
    await gm.do(mage(magic_force=0))
    await gm.do(type="blank", on=True)
    assert await faults(gm) == ["sheet:ilka", "overlays"]
    await viewer.close()
