"""The examples of the pages on choosing and writing a rule."""

import re
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from spellbridge.cli.odds_command import odds
from spellbridge.cli.sheet_command import sheet
from spellrules import HouseRules, Refusal, Rest, presets
from spellrules.points.format import (
    CheckSettings,
    ClassColumn,
    Consequences,
    PointSettings,
    RecoverySettings,
    SurgeSettings,
)
from tests.rules.table import Table, caster_of, spell

DOCS = Path(__file__).parents[2] / "docs"
CHOOSING, WRITING = ((DOCS / name).read_text(encoding="utf-8") for name in ("presets.md", "writing-a-rule.md"))
EXAMPLES = re.findall(
    r"```toml\n(.*?)```(?:\n\n```text\n\$ spellbridge odds (.*?)\n(.*?)```)?", CHOOSING + WRITING, re.S
)


def example(containing):
    (source,) = [source for source, _, _ in EXAMPLES if containing in source]
    return tomllib.loads(source)


@pytest.mark.parametrize(("source", "arguments", "printed"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_is_valid_and_prints_what_is_shown(tmp_path, monkeypatch, source, arguments, printed):
    monkeypatch.chdir(tmp_path)
    Path("rules.toml").write_text(source, encoding="utf-8")
    assert HouseRules.from_dict(tomllib.loads(source))
    if arguments:
        assert CliRunner().invoke(odds, arguments).output == printed


def test_the_pages_name_every_preset_and_key():
    assert [preset.id for preset in presets() if f"`{preset.id}`" not in CHOOSING] == []
    keys = {
        key
        for shape in (PointSettings, CheckSettings, ClassColumn, Consequences, RecoverySettings, SurgeSettings)
        for key in shape.__struct_encode_fields__
    }
    assert {key for key in keys if not re.search(rf"[`\[.\n]{key}[`\] ]", CHOOSING + WRITING)} == set()


def test_the_example_of_hourly_recovery_plays_as_described():
    table, seen = Table(caster_of("wizard", 6, slots={1: 4, 2: 3, 3: 3}), 0, **example("maximum + 9")), []
    for _ in range(4):
        table.play(Rest, hours=1)
        seen.append((table["mana"], *table.conditions()))
    assert seen == [(2, "exhausted"), (4, "fatigued"), (6, "fatigued"), (8,)]


@pytest.mark.parametrize(("class_name", "is_lost"), [("wizard", True), ("cleric", False)])
def test_the_example_of_a_check_on_every_cast_plays_as_described(class_name, is_lost):
    table, web = Table(caster_of(class_name, 3, 12), **example("lose_spell")), spell("web", 2)
    assert (table.quote(web).dc, table.quote(web).chances.cast) == (14, 0.55)
    assert table.cast(web, [9]).outcome == "fizzled"
    if is_lost:
        with pytest.raises(Refusal, match="lost Web"):
            table.cast(web)
    else:
        assert table.cast(web, [10]).works


def test_a_rule_whose_effects_have_a_cost_but_no_level_can_be_written():
    rules = {"pool": "max(caster_level + mod, 1)", "cost": 0, "max_extra": "maximum", "when_short": "refuse"}
    table = Table(caster_of("incanter", 3, 16), **rules)
    assert (table.cast(spell("blast", 0), extra=2).cost, table["mana"]) == (2, 4)


PARTY = """
[[caster]]
name = "Mira"
hp = 20
saves = { fortitude = 3, will = 6 }
abilities = { int = 16 }

[[caster.spellbooks]]
name = "CLASS"
casting = "spontaneous"
ability = "int"
caster_level = 5
slots = { 3 = 2 }
spells = [{ name = "Bolt", level = 3 }]

[[caster]]
name = "Hag"
hp = 20
saves = { fortitude = 3, will = 6 }
spellbooks = [{ name = "Hexes", casting = "spontaneous", slots = { 1 = 2 } }]
"""


@pytest.mark.parametrize(
    ("preset", "pool", "cost"),
    [
        ("deficit", "6 in all", 3),
        ("5e-spell-points", "10 in all", 5),
        ("3.5-spell-points", "25 spell points (16 at level 5, and a bonus of 9)", 5),
        ("vitalizing", "at 12 spell points or fewer", 5),
        ("power-points", "32 in all", 5),
        ("linear-points", "6 in all", 3),
        ("hit-points", "10 spell points (2 × level 3 at 5)", 5),
        ("5e-overcasting", "10 in all", 5),
        ("roll-to-cast", "spells up to level 3", 0),
        ("wild-surges", "6 in all", 3),
    ],
)
def test_the_commands_work_with_every_preset_whatever_other_casters_lack(tmp_path, monkeypatch, preset, pool, cost):
    monkeypatch.chdir(tmp_path)
    Path("rules.toml").write_text(f'preset = "{preset}"', encoding="utf-8")
    Path("party.toml").write_text(
        PARTY.replace("CLASS", "Psion" if preset == "power-points" else "Wizard"), encoding="utf-8"
    )
    assert pool in CliRunner().invoke(sheet, "party.toml Mira --rules rules.toml").output
    for arguments in ("party.toml Mira Bolt", "--level 3 --mana 9 --save 2" if cost else "--level 3 --save 2"):
        assert CliRunner().invoke(odds, f"{arguments} --rules rules.toml").output.splitlines()[2].split()[0] == str(
            cost
        )
