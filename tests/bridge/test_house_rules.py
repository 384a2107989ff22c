"""A table's house-rules file."""

import pytest

from spellbridge.errors import UserError
from spellbridge.files import text
from spellbridge.files.rules_file import RulesFile
from spellbridge.server.rule_editing import MAX_LISTED
from tests.bridge.requests import adjust, cast, mage, refusal, rest, sorcerer, wizard
from tests.rules.table import caster_of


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


@pytest.mark.parametrize(
    ("sent", "advice"),
    [
        ({"type": "set_rules", "rules": {"keep_prepard": True}}, "Did you mean `keep_prepared`?"),
        ({"type": "set_rules", "rules": {"preset": "vitalising"}}, "Did you mean `vitalizing`?"),
        ({"type": "set_rules", "rules": {"check": {"result": [{"mised_by": 1}]}}}, "Did you mean `missed_by`?"),
        ({"type": "set_rules", "rules": {"check": {"roll": ["luck"]}}}, "Choose from: "),
        ({"type": "write_rules", "rules": {"recovery": {"shrot": 1}}}, "Did you mean `short`?"),
        ({"type": "set_rules", "rules": {}, "bsae": {}}, "Did you mean `base`?"),
        ({"type": "set_rule", "rules": {}}, "Did you mean `set_rules`?"),
    ],
)
async def test_a_mistyped_word_in_a_request_gets_a_suggestion(gm, sent, advice):
    error = await refusal(gm, sent)
    assert (error["code"], advice in error["message"]) == ("bad_request", True), error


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


async def rules_of(local):
    return (await local.ask(type="state"))["rules"]


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_text("")])
async def test_a_vanished_or_emptied_file_changes_no_rule_and_is_written_again(local, lose):
    await local.ask(type="set_rules", rules={"keep_prepared": True})
    lose(local.rules_path)
    await local.restart()
    assert (await rules_of(local))["keep_prepared"]
    assert "\nkeep_prepared = true" in local.rules_path.read_text()


async def test_rules_that_would_not_be_read_back_are_refused_before_they_are_written(table, gm):
    before = table.rules_file.read_text()
    for focus in (" ", " Body"):
        assert "foci" in (await refusal(gm, type="set_rules", rules={"foci": [focus]}))["message"]
    assert table.rules_file.read_text() == before


async def test_saving_keeps_her_comments_and_spellings(local):
    local.rules_path.write_text(
        '# Agreed in March.\r\nKeep Prepared = True # Sam insisted\r\nhit-points = "maximum"\r\n'
    )
    base = await rules_of(local)
    await local.ask(type="set_rules", rules=base | {"hit_points": "rolled"}, base=base)
    saved = local.rules_path.read_text()
    assert all(part in saved for part in ("# Agreed in March.", "true # Sam insisted", 'hit-points = "rolled"'))


async def test_saving_over_a_typo_is_refused_and_loses_nothing(local):
    local.rules_path.write_text(written := "keep_prepared = true\nstack_penaltys = false\n")
    answer = await local.ask(type="set_rules", rules={})
    assert (answer["code"], "stack_penaltys" in answer["message"]) == ("house_rules", True)
    assert local.rules_path.read_text() == written


async def test_two_consoles_keep_each_others_changes(local):
    base = await rules_of(local)
    for change in ({"keep_prepared": True}, {"stack_penalties": False}):
        await local.ask(type="set_rules", rules=base | change, base=base)
    assert await rules_of(local) == base | {"keep_prepared": True, "stack_penalties": False}


async def test_a_focus_that_a_caster_uses_cannot_be_taken_away(local):
    await local.do(mage())
    assert "Ilka" in (await local.ask(type="set_rules", rules={"foci": ["Life"]}))["message"]
    local.rules_path.write_text('foci = ["Life"]')
    assert "Ilka" in (await local.ask(type="state"))["rules_fault"]
    await local.do(type="remove_caster", caster="ilka")
    assert (await rules_of(local))["foci"] == ["Life"]


async def test_a_change_of_rules_is_an_entry_that_keeps_wounds_and_knocks_nobody_out(local):
    await local.ask(type="set_rules", rules={"hit_points": "maximum"})
    wizard_5 = {"name": "Wizard", "level": 5, "hit_die": 6, "attack": "half"}
    for id, left in (("hurt", 5), ("well", 20)):
        await local.do(type="put_caster", caster={"id": id, "name": id, "classes": [wizard_5]})
        await local.do(adjust(id, resource="hp", set=left))
    assert (await local.ask(type="set_rules", rules={"hit_points": "average"}))["type"] == "done"
    entry = (await local.ask(type="history", limit=1))["entries"][0]
    assert (entry["seq"], entry["kind"]) == (5, "set_rules")
    assert [(caster["hp"], caster["max_hp"]) for caster in entry["casters"]] == [(1, 22), (12, 22)]


async def test_only_a_gm_is_told_the_rules_in_force(table, gm):
    await gm.do(wizard())
    alice = await table.invited(gm, "player", name="Alice", casters=["mira"])
    await gm.ask(type="set_rules", rules={"preset": "vitalizing", "tables": {"surge": ["It snows."]}})
    in_force = (await gm.ask(type="state"))["rules_in_force"]
    assert (in_force["unprepared"], in_force["raise_when_casting"], "tables" in in_force) == ("refuse", True, False)
    told = await alice.ask(type="state")
    assert (told.get("rules_in_force"), "snows" in str(told)) == (None, False)


async def test_two_consoles_keep_each_others_changes_within_one_section(local):
    for change in ({"short": 1}, {"hour": 2}):
        await local.ask(type="set_rules", rules={"recovery": change}, base={})
    assert (await rules_of(local))["recovery"] == {"short": 1, "hour": 2}


async def test_comments_outlast_the_settings_beside_them_and_the_loading_of_another_file(local):
    local.rules_path.write_text(
        "cost = [ # Ours\n0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\npool = 9 # Sam\n"
        '[[threshold]]\n# Tired\nat_most = 1\ncondition = "x"\n'
    )
    for _ in range(2):
        await local.ask(type="set_rules", rules={"cost": "level"})
        await local.ask(type="set_rules", rules={"pool": 5}, source="# From a friend\npool = 4\n")
    saved = local.rules_path.read_text()
    assert [saved.count(comment) for comment in ("# Ours", "# Sam", "# Tired", "# From a friend")] == [1, 1, 1, 1]
    assert (await rules_of(local))["pool"] == 5


async def test_a_plain_key_is_saved_above_the_sections_and_lists_of_a_file(local):
    rules = {"threshold": [{"at_most": 1, "condition": "fatigued"}], "recovery": {"short": 1}}
    steps = {"recovery": {"step": [{"hours": 1, "rises_to": 2}], "long": 3}, "tables": {"A b": ["c"]}}
    for wanted in (rules, rules | {"cost": "2"}, steps | {"threshold": []}, {"preset": "vitalizing"}, rules):
        assert (await local.ask(type="set_rules", rules=wanted))["type"] == "done"
        await local.restart()
        assert local.table.rules.as_written() == wanted


async def test_the_card_of_a_change_says_what_changed_and_quotes_no_random_table(local):
    await local.ask(type="set_rules", rules={})
    await local.do(wizard())
    rules = {
        "preset": "linear-points",
        "also": ["wild-surges"],
        "when_short": "hit_points",
        "tables": {"surge": ["Snow"]},
    }
    await local.ask(type="set_rules", rules=rules)
    entry = (await local.ask(type="history", limit=1))["entries"][0]
    assert entry["summary"] == (
        "The house rules have changed: Linear points replaces Mana and deficit; Wild surges added; "
        "A caster who is short of points; Random tables."
    )
    assert "Now “Pays with hit points”. It was “Goes into deficit”." in entry["effects"][0]["html"]
    assert "Snow" not in str(entry)


async def test_a_preview_lists_first_the_casters_who_could_not_cast_and_changes_nothing(gm):
    for number, class_name in enumerate([*["wizard"] * MAX_LISTED, "witch"]):
        await gm.do(type="put_caster", caster=caster_of(class_name, 4, 16, slots={2: 1}) | {"id": f"c{number}"})
    answer = await gm.ask(type="preview_rules", rules={"preset": "vitalizing"})
    witch, wizard_4, *_ = answer["preview"]["casters"]
    assert ("witch" in witch["fault"], wizard_4["after"][0]["max"], answer["unlisted"]) == (True, 15, 1)
    assert "levl" in (await gm.ask(type="preview_rules", rules={"cost": "levl"}))["problem"]
    assert (await gm.ask(type="state"))["seq"] == MAX_LISTED + 1
