"""What holds for any day of play, on seeded random days over every type of request."""

import csv
import io
import json
import random
import re

import pytest

from spellbridge.protocol.requests import REQUESTS
from spellbridge.protocol.table_requests import TABLE_CHANGES
from spellrules import Action
from tests.bridge.local_table import open_local
from tests.bridge.random_day import ACTIONS, MOVES, play, sheets
from tests.bridge.requests import cast, sorcerer, undo

EVERYTHING = [*MOVES, *ACTIONS, "cast", "undo", "undo", "put_caster"]
SEEDS = range(12)


@pytest.fixture
def new_table(tmp_path, monkeypatch):
    async def new_table(name, *, deep=False):
        local = await open_local(tmp_path, monkeypatch, name)
        local.is_deep = deep
        for sheet in sheets(deep):
            await local.do(sheet)
        return local

    return new_table


async def daily_figures(local):
    """The truth, and the viewers' bars."""
    casters = (await local.ask(type="state"))["casters"]
    stocks = {(one["sheet"]["id"], s["resource"], *s["path"]): s["left"] for one in casters for s in one["stock"]}
    return stocks, [caster["pools"] for caster in local.snapshot()["casters"]]


def test_the_moves_cover_every_request_that_changes_a_table():
    changing = [kind for kind in REQUESTS if kind in TABLE_CHANGES or issubclass(kind, Action)]
    assert set(MOVES) == {kind.__struct_config__.tag for kind in changing}


@pytest.mark.parametrize("seed", SEEDS)
async def test_any_order_of_undoing_agrees_and_undoing_everything_leaves_the_sheet(new_table, seed):
    figures = []
    for order in range(3):
        local, dice, made = await new_table(str(order)), random.Random(seed), []
        rested = await daily_figures(local)
        for _ in range(40):
            await play(local, dice, made, [*ACTIONS, "cast", "amend"], secret=dice.random() < 0.3)
        roots = [entry for entry in made if "follows" not in entry]
        dice.shuffle(roots)
        for half in (roots[::2], roots[1::2]):
            for entry in random.Random(order).sample(half, len(half)):
                await local.do(undo(entry))
            figures.append(await daily_figures(local))
        assert figures.pop() == rested
        for caster in (await local.ask(type="state"))["casters"]:
            assert [caster["standing"][kind] for kind in ("lasting", "pending", "running")] == [[], [], []]
    assert figures[0] == figures[1] == figures[2]


@pytest.mark.parametrize("seed", SEEDS)
async def test_what_is_kept_is_what_a_replay_gives(new_table, seed):
    local, dice, made = await new_table("table"), random.Random(seed), []
    for _ in range(80):
        await play(local, dice, made, EVERYTHING, secret=dice.random() < 0.3)
        before = await daily_figures(local)
        for caster in local.table.casters.copy():
            # Undoing a rest works out every daily resource again.
            await local.do(undo(await local.do(type="rest", caster=caster)))
        assert await daily_figures(local) == before


async def aired(new_table, seed, *, secrets):
    """What viewers get of a day that is the same in public, with or without secrets in between."""
    local = await new_table(f"secrets {secrets}", deep=True)
    open_, covert, told, untold = random.Random(seed), random.Random(-seed - 1), [], []
    if secrets:
        await local.do(sorcerer(id="lich", name="Vhaeros", hidden=True))
    for _ in range(120):
        await play(local, open_, told, [kind for kind in EVERYTHING if kind not in NEED_THE_TRUTH])
        while secrets and covert.random() < 0.5:
            await play(local, covert, untold, [*ACTIONS, "undo", "amend"], secret=True)
            await local.do(cast(covert.randint(0, 3), "Doom", caster="lich"))
    seen = json.dumps([local.aired, local.snapshot()])
    # A disguise's id is random, so each is numbered in the order that viewers met it.
    ids = list(dict.fromkeys(re.findall(r'"[0-9a-f]{12}"', seen)))
    return json.loads(re.sub(r'"[0-9a-f]{12}"', lambda found: str(ids.index(found[0])), seen))


NEED_THE_TRUTH = ("recall", "regain", "continue_spell", "set_rules")
"""These are refused unless something is truly spent or running, so a secret rest would change which are booked."""


@pytest.mark.parametrize("seed", SEEDS)
async def test_viewers_get_the_same_with_and_without_secrets(new_table, seed):
    (events, last), (secret_events, secret_last) = [await aired(new_table, seed, secrets=s) for s in (False, True)]
    for secret_event, event in zip(secret_events, events, strict=False):
        assert secret_event == event
    assert secret_last == last
    assert [event["seq"] for event in events] == list(range(1, last["seq"] + 1))


@pytest.mark.parametrize("seed", SEEDS)
async def test_the_events_lead_to_the_snapshot_and_a_blank_lets_only_removals_through(new_table, seed):
    local, dice, made, bars, is_blank = await new_table("table"), random.Random(seed), [], {}, False
    for _ in range(150):
        await play(local, dice, made, EVERYTHING, secret=dice.random() < 0.2)
        for event in local.take_aired():
            is_blank = event.get("blank", is_blank)
            assert not (is_blank and {"caster", "alert"} & set(event))
            bars.pop(event.get("removed"), None)
            bars |= {event["caster"]["id"]: event["caster"]} if "caster" in event else {}
        assert bars == {caster["id"]: caster for caster in local.snapshot()["casters"]}


@pytest.mark.parametrize("seed", SEEDS[:4])
async def test_a_restart_at_any_point_changes_nothing(new_table, seed):
    local, dice, made = await new_table("table"), random.Random(seed), []
    for _ in range(150):
        await play(local, dice, made, EVERYTHING, secret=dice.random() < 0.2)
        before = local.table
        await local.restart()
        assert (local.table.state, local.table.rules) == (before.state, before.rules)
        for now, then in ((local.table.casters, before.casters), (local.table.away, before.away)):
            assert [(id, record.dump()) for id, record in now.items()] == [(id, r.dump()) for id, r in then.items()]


@pytest.mark.parametrize("seed", SEEDS)
async def test_the_recap_agrees_with_the_state(new_table, seed):
    local, dice, made = await new_table("table"), random.Random(seed), []
    for _ in range(120):
        await play(
            local, dice, made, [kind for kind in EVERYTHING if kind != "remove_caster"], secret=dice.random() < 0.2
        )
    await local.do(type="blank", on=False)
    standings = [caster["standing"] for caster in (await local.ask(type="state"))["casters"]]
    for spoilers, casters in ((True, standings), (False, local.snapshot()["casters"])):
        ends = [
            (one["name"], one["pool"], one["points"][-1][1]) for one in (await local.recap(spoilers=spoilers))["series"]
        ]
        assert {(c["name"], pool["name"], pool["value"]) for c in casters for pool in c["pools"]} <= set(ends)

    rows = csv.DictReader(io.StringIO((await local.recap(spoilers=True, format="csv"))["text"][1:]))
    undone = {seq for entry in made for seq in entry.get("undoes", ())}
    assert {int(row["number"]) for row in rows if row["undone"] == "True"} == undone
