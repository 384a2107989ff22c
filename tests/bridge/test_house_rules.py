"""A table's house-rules file."""

import pytest

from spellbridge.errors import UserError
from spellbridge.files import text
from spellbridge.files.house_rules import RulesFile
from tests.bridge.requests import cast, refusal, rest, sorcerer, wizard


async def test_an_edit_takes_effect_while_serving_and_at_that_table_only(brisk_daemon):
    table, neighbour = brisk_daemon.add_table(), brisk_daemon.add_table()
    gm = await table.gm()
    await gm.do(wizard())
    await gm.do(cast(3, "Haste"))
    await gm.do(rest())
    table.rules_file.write_text("stack_penalties = false\n")
    while (await gm.ask(cast(3, "Fireball", metamagic=1, waive=True), type="quote"))["spell_penalty"] != -3:
        await gm.next("heartbeat")
    assert (await (await neighbour.gm()).ask(type="state"))["rules"]["stack_penalties"]


@pytest.mark.parametrize(
    ("written", "named"),
    [
        (b"keep_prepard = true", "keep_prepar"),
        (b"keep_prepared = 7", "keep_prepared"),
        (b"[", "line 1"),
        (b"\xff", "UTF"),
    ],
)
async def test_nothing_is_cast_until_a_faulty_file_is_mended(table, gm, written, named):
    await gm.do(sorcerer())
    table.rules_file.write_bytes(written)
    assert not (await gm.ask(type="checkup"))["checks"][0]["ok"]
    error = await refusal(gm, cast())
    assert error["code"] == "house_rules"
    assert named in error["message"]
    assert table.rules_file.name in error["message"]
    table.rules_file.unlink()
    assert (await gm.ask(type="checkup"))["checks"][0]["ok"]
    assert (await gm.do(cast()))["seq"] == 2


async def test_rules_that_are_set_are_read_back_as_they_were(gm):
    assert not (await gm.ask(type="state"))["rules_chosen"]
    foci = ['Fire "and" Ice', "back\\slash", "line\nbreak", "# = “x”", "Ætherisch 🔥", "a\x7fb"]
    rules = {"keep_prepared": True, "stack_penalties": False, "foci": foci, "hit_points": "maximum"}
    assert (await gm.ask(type="set_rules", rules=rules))["type"] == "done"
    state = await gm.ask(type="state")
    assert (state["rules"], state["rules_chosen"]) == (rules, True)


async def test_rules_that_cannot_be_written_are_refused_and_the_old_ones_stay(table, gm):
    table.rules_file.with_suffix(".new").mkdir()
    error = await refusal(gm, type="set_rules", rules={"keep_prepared": True})
    assert (error["code"], "could not be written" in error["message"]) == ("refused", True)
    assert not (await gm.ask(type="state"))["rules"]["keep_prepared"]


def test_a_file_that_an_editor_had_locked_is_read_again(tmp_path, monkeypatch):
    def locked(*_):
        raise UserError("It is in use.")

    file = RulesFile(tmp_path / "rules.toml")
    file.path.write_text("keep_prepared = true")
    with monkeypatch.context() as patch:
        patch.setattr(text, "read", locked)
        file.refresh()
    assert file.fault
    file.refresh()
    assert (file.fault, file.rules.keep_prepared) == (None, True)
