"""The consequences of other presets go through a table's replay, restarts and public view like any spending."""

import csv
import io

import pytest

from tests.bridge.local_table import open_local
from tests.rules.table import caster_of, spell

WEB = {"type": "cast", "caster": "mira", "spell": spell("web", 2)}
REST = {"type": "rest", "caster": "mira"}


@pytest.fixture
def table_under(tmp_path, monkeypatch):
    async def open_table(**rules):
        table = await open_local(tmp_path, monkeypatch)
        assert (await table.ask(type="set_rules", rules=rules))["type"] == "done"
        await table.do(type="put_caster", caster=caster_of("wizard", 4, 16, slots={2: 1}))
        return table

    return open_table


def conditions(entry):
    return {status["id"]: status.get("level") for status in entry["caster"]["statuses"]}


async def test_exhaustion_outlasts_a_rest_and_a_restart_and_goes_with_its_cast(table_under):
    table = await table_under(preset="5e-overcasting")
    await table.do(WEB)
    first = await table.do(WEB, dice=[1])
    await table.do(WEB, dice=[1])
    assert conditions(await table.do(REST)) == {"exhaustion": 3}
    await table.restart()
    undone = await table.do(type="undo", entry=first["seq"])
    assert (conditions(undone), undone["caster"]["mana"]) == ({"exhaustion": 1}, 3)


async def test_a_lost_spell_stays_lost_until_its_cast_is_undone_or_a_rest_stands(table_under):
    table = await table_under(preset="roll-to-cast")
    missed = await table.do(WEB, dice=[2])
    rest = await table.do(REST)
    await table.do(type="undo", entry=rest["seq"])
    await table.restart()
    assert "lost Web" in (await table.ask(WEB))["message"]
    await table.do(type="undo", entry=missed["seq"])
    assert (await table.do(WEB, dice=[19]))["result"]["works"]


async def test_a_condition_that_only_secret_casts_explain_is_secret(table_under):
    table = await table_under(preset="vitalizing")
    for is_secret in (True, True, False):
        entry = await table.do(WEB, secret=is_secret)
    assert [(status["id"], status["secret"]) for status in entry["caster"]["statuses"]] == [("fatigued", True)]
    assert table.snapshot()["casters"][0]["pools"][0]["text"] == "12 / 15"
    assert "atigued" not in entry["effects"][-1]["html"]


async def test_undoing_a_surge_brings_back_the_count_before_it(table_under):
    table = await table_under(preset="wild-surges", pool=99)
    await table.do(WEB, dice=[20])
    surge = await table.do(WEB, dice=[2])
    await table.do(WEB, dice=[20])
    await table.do(type="undo", entry=surge["seq"])
    assert (await table.ask(WEB, type="quote"))["risks"][0] == {"id": "surge", "name": "Surge", "chance": 0.15}


async def test_a_change_of_preset_keeps_what_was_spent(table_under):
    table = await table_under()
    cast = await table.do(WEB)
    await table.ask(type="set_rules", rules={"preset": "3.5-spell-points"})
    assert (await table.do(WEB))["caster"]["pools"][0]["text"] == "10 / 15"
    assert (await table.do(type="undo", entry=cast["seq"]))["caster"]["mana"] == 12


async def test_hours_rested_before_the_gm_drains_a_pool_do_not_refill_it(table_under):
    table = await table_under(preset="vitalizing")
    await table.do(REST, hours=8)
    await table.do(type="adjust", caster="mira", set=0)
    assert (await table.do(REST, hours=1))["caster"]["mana"] == 5


async def test_an_alert_names_a_surge_and_what_the_cast_left(table_under):
    table = await table_under(preset="5e-overcasting", also=["wild-surges"], pool=0, tables={"surge": ["It snows."]})
    await table.do(WEB, dice=[20, 1])
    alert = table.aired[-1]["alert"]
    assert (alert["surge"], alert["effects"]) == ("It snows.", ["1 level of exhaustion"])


@pytest.mark.parametrize(("preset", "effect"), [("hit-points", "4 hit points paid"), ("5e-overcasting", "1 level")])
async def test_a_caster_who_is_short_airs_and_is_recapped_with_the_points_that_she_paid(table_under, preset, effect):
    table = await table_under(preset=preset, pool=1)
    await table.do(WEB, dice=[20])
    alert = table.aired[-1]["alert"]
    assert (alert["cost"], alert["effects"][0].startswith(effect)) == (1, True)
    for spoilers in (False, True):
        rows = csv.DictReader(io.StringIO((await table.recap(format="csv", spoilers=spoilers))["text"]))
        assert [row["cost"] for row in rows if row["kind"] == "cast"] == ["1"]


async def test_viewers_see_a_pool_filled_by_the_hours_of_rest_that_they_know_of(table_under):
    table = await table_under(preset="vitalizing")
    await table.do(WEB)
    await table.do(REST, hours=4)
    await table.do(WEB, secret=True)
    assert (await table.do(REST, hours=4))["caster"]["mana"] == 10
    assert table.snapshot()["casters"][0]["pools"][0]["text"] == "15 / 15"
    await table.do(WEB)
    await table.do(REST, hours=7, secret=True)
    assert (await table.do(REST, hours=1))["caster"]["mana"] == 15
    assert table.snapshot()["casters"][0]["pools"][0]["text"] == "12 / 15"


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ({"preset": "5e-overcasting", "pool": 0}, [["Changes", "Exhaustion −2"]]),
        ({"preset": "roll-to-cast", "natural_1": {"condition": "sickened"}}, [["Changes", "Sickened −1"]]),
        ({"preset": "roll-to-cast"}, []),
    ],
)
async def test_the_card_of_an_undo_says_that_a_consequence_has_gone(table_under, rules, lines):
    table = await table_under(**rules)
    missed = await table.do(WEB, dice=[1])
    assert (await table.do(type="undo", entry=missed["seq"]))["effects"][-1]["lines"] == lines


async def test_a_cost_of_one_point_is_singular_and_a_higher_one_names_its_level(table_under):
    table = await table_under(preset="3.5-spell-points")
    cards = [(await table.do(WEB, spell=spell("web", level)))["effects"][-1] for level in (1, 2)]
    assert [card["lines"][0][1] for card in cards] == ["1 spell point (its level)", "3 spell points (level 2)"]
