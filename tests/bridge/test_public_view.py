"""Viewers learn nothing of secrets, then or later."""

import json

import pytest

from tests.bridge.requests import (
    PASS,
    STRAIN,
    adjust,
    amend,
    cast,
    first_message,
    heard,
    mage,
    rest,
    show,
    sorcerer,
    undo,
    wizard,
)


async def snapshot(table):
    status, _, body = await table.daemon.get(f"/state?token={table.viewer_token}")
    assert status == 200
    return json.loads(body)


def pool(event):
    return event["caster"]["pools"][0]["value"]


async def test_a_deficit_that_only_secret_casts_made_is_not_shown(table, gm):
    await gm.do(sorcerer())
    viewer = await table.viewer()
    for _ in range(2):
        await gm.do(cast(3, secret=True))
    entry = await gm.do(cast(2, dice=[STRAIN, 1, 1]))
    assert entry["result"]["outcome"] == "strained"
    await gm.do(rest())
    await gm.do(amend(entry, "lost"))
    spark, _, amended = await heard(viewer, "event")
    assert (pool(spark), spark["caster"]["penalty"], spark["alert"]["outcome"]) == (4, 0, "cast")
    assert not {"save", "damage"} & {*spark["alert"], *amended["alert"]}


async def test_backlash_that_would_show_the_true_deficit_is_not_aired(table, gm):
    failure = {"missed_by": 1, "outcome": "fizzled", "damage": "missing"}
    assert (await gm.ask(type="set_rules", rules={"check": {"result": [failure]}}))["type"] == "done"
    for request in (sorcerer(), adjust(set=0), cast(3, secret=True, dice=[20])):
        await gm.do(request)
    viewer = await table.viewer()
    entry = await gm.do(cast(1, dice=[1]))
    (event,) = await heard(viewer, "event")
    assert entry["result"]["damage"] == 4
    assert (pool(event), event["alert"]["outcome"]) == (-1, "fizzled")
    assert not {"save", "damage"} & {*event["alert"]}


@pytest.mark.parametrize(("secret", "told"), [(True, ["cast", "lost"]), (False, ["strained", "fizzled"])])
async def test_an_amendment_tells_of_backlash_only_if_viewers_saw_the_deficit(table, gm, secret, told):
    for request in (sorcerer(), adjust(set=0, secret=secret)):
        await gm.do(request)
    entry = await gm.do(cast(dice=[PASS]))
    await gm.do(rest())
    viewer = await table.viewer()
    for outcome in ("strained", "fizzled"):
        await gm.do(amend(entry, outcome))
    assert [event["alert"]["outcome"] for event in await heard(viewer, "event")] == told


async def test_a_secret_rest_does_not_end_the_day_for_viewers(table, gm):
    await gm.do(sorcerer())
    viewer, spark = await table.viewer(), await gm.do(cast(2))
    await gm.do(rest() | {"secret": True})
    await gm.do(cast(1))
    assert (await gm.do(undo(spark)))["caster"]["mana"] == 5
    assert [pool(event) for event in await heard(viewer, "event")] == [4, 3, 5]


async def test_a_rest_while_the_spellbook_is_off_the_sheet_betrays_no_secret_cast_and_can_be_undone(table, gm):
    for request in (sorcerer(), cast(3, secret=True), wizard(spellbooks=[])):
        await gm.do(request)
    night = await gm.do(rest())
    await gm.do(sorcerer())
    assert pool({"caster": (await snapshot(table))["casters"][0]}) == 6
    assert (await gm.do(undo(night)))["caster"]["mana"] == 3
    assert pool({"caster": (await snapshot(table))["casters"][0]}) == 6


async def test_a_public_deficit_is_shown_with_its_save(table, gm):
    await gm.do(sorcerer())
    await gm.do(adjust(set=0))
    viewer = await table.viewer()
    await gm.do(cast(3, "Fireball", dice=[PASS]))
    event = await viewer.next("event")
    assert (pool(event), event["caster"]["penalty"]) == (-3, -2)
    assert event["alert"]["save"] == {"name": "Will", "die": 20, "total": 23, "dc": 13}


async def test_a_hidden_caster_goes_on_air_under_an_alias_and_is_revealed(table, gm):
    viewer = await table.viewer()
    await gm.do(sorcerer(id="lich-king", name="The Lich King", hidden=True))
    await gm.do(cast(3, caster="lich-king"))
    assert await heard(viewer, "event") == []
    assert await snapshot(table) == viewer.snapshot

    await gm.do(show("lich-king", alias="A stranger"))
    await gm.do(cast(1, caster="lich-king"))
    events = await heard(viewer, "event")
    assert [(event["caster"]["name"], pool(event)) for event in events] == [("A stranger", 6), ("A stranger", 5)]
    assert "lich" not in json.dumps([events, await snapshot(table)]).lower()

    await gm.do(show("lich-king"))
    await gm.do(show("lich-king", shown=False))
    revealed, gone = await heard(viewer, "event")
    assert revealed["caster"]["name"] == "The Lich King"
    assert gone["removed"] == revealed["caster"]["id"] == events[0]["caster"]["id"]
    assert (await snapshot(table))["casters"] == []


async def test_hiding_a_sheet_takes_off_air_a_caster_whom_the_gm_had_shown(table, gm):
    for request in (sorcerer(), show(), sorcerer(hidden=True)):
        await gm.do(request)
    assert (await snapshot(table))["casters"] == []

    for request in (show(), sorcerer(hidden=True)):
        await gm.do(request)
    assert len((await snapshot(table))["casters"]) == 1


async def test_undoing_a_rest_taken_off_air_moves_the_bar_that_is_back_on_air(table, gm):
    for request in (sorcerer(), cast(2), show(shown=False)):
        await gm.do(request)
    night = await gm.do(rest())
    await gm.do(show())
    viewer = await table.viewer()
    await gm.do(undo(night))
    assert [pool(event) for event in await heard(viewer, "event")] == [4]


async def test_a_lowered_maximum_leaves_no_pool_below_what_it_can_hold(table, gm):
    for request in (mage(), adjust("ilka", set=0), mage(magic_force=1)):
        await gm.do(request)
    assert [(pool["value"], pool["max"]) for pool in (await snapshot(table))["casters"][0]["pools"]] == [(0, 1)]


async def test_blanking_reaches_those_who_watch_and_those_who_join(table, gm):
    viewer = await table.viewer()
    for on in (True, True, False):
        await gm.do(type="blank", on=on)
        assert (await table.viewer()).snapshot["blank"] is on
    assert [event["blank"] for event in await heard(viewer, "event")] == [True, False]


async def test_a_test_alert_is_no_entry(table, gm):
    viewer = await table.viewer()
    assert (await gm.ask(type="test_alert"))["type"] == "done"
    assert (await viewer.next("event"))["kind"] == "test_alert"
    assert (await gm.ask(type="state"))["seq"] == 0


@pytest.mark.parametrize("role", ["viewer_token", "gm_token"])
async def test_the_feed_needs_no_hello_and_is_public_whichever_token_opens_it(table, gm, role):
    await gm.do(sorcerer())
    feed = await table.daemon.dial(f"/feed?token={getattr(table, role)}")
    assert await first_message(feed) == await snapshot(table)
    await gm.do(cast(secret=True))
    await gm.do(cast(2))
    assert (await first_message(feed))["text"] == "Mira: Spark. The spell is cast."
    assert (await feed.ask(rest()))["code"] == "forbidden"
