import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct

from spellbridge.errors import UserError
from spellbridge.files import party_file, requests_file, typed_toml
from spellrules import HouseRules, enlist, standing
from spellrules.values import id_from

ROOT = Path(__file__).parents[2]
PARTY = ROOT / "fixtures" / "party.toml"
SAMPLE = PARTY.read_text(encoding="utf-8")
MIRA = '[[caster]]\nname = "Mira"\n'


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "typed.txt"

    def save(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def complaint(read, path, *more):
    with pytest.raises(UserError) as caught:
        read(path, *more)
    assert str(path) in str(caught.value)
    return str(caught.value)


def test_the_sample_party_has_the_pools_that_its_slots_give():
    pools = {sheet.id: [pool.max for pool in standing(enlist(sheet))["pools"]] for sheet in party_file.read(PARTY)}
    assert pools == {"mira": [16], "oswin": [22], "tamsin": [15], "korrin": [], "ilka": [4, 10], "widow": [30]}


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("# A sample", "\ufeff# A sample"),
        ("\n", "\r\n"),
        ("[[caster", "[[CASTER"),
        ('[[caster]]\nname = "Tamsin"', '[[ Caster ]]\nname = "Tamsin"'),
        ("[caster.metatholm]", "[Caster.Metatholm]"),
        ("fortitude", "Fort"),
        ("will", "WIL"),
        ("reflex", "Ref"),
        ("str =", "Strength ="),
        ('"wis"', '"Wisdom"'),
        ("special_abilities", "Special Abilities"),
        ("caster_level", '"caster level"'),
        ("caster_level", "caster-level"),
        ("caster_level", "casterLevel"),
        ('"spell_like"', '"Spell-like"'),
        ('"supernatural"', '"Su"'),
        ('"verbal", "somatic"', '"V", "S"'),
        ("true", "True"),
        ("true", '"yes"'),
        ("= 3", "= +3"),
        ("hp = 32", 'hp = "32"'),
        ("hp = 32", "hp\xa0=\xa032.0"),
        ("{ 1 = 4, 2 = 3", "{ 1st = 4, 2nd = 3"),
        ("hit_die = 10", 'hit_die = "d10"'),
        ('["fortitude"]', '"fortitude"'),
        ('"Mira"', "“Mira”"),
        ('"Mira"', '" Mira "'),
        ("[[caster.spellbooks]]", "[caster.spellbooks]"),
    ],
)
def test_a_typed_party_reads_like_the_clean_one(saved, clean, typed):
    assert clean in SAMPLE
    assert party_file.read(saved(SAMPLE.replace(clean, typed))) == party_file.read(PARTY)


def test_british_and_american_keys_are_one(saved):
    assert party_file.read(saved(MIRA + "armour check penalty = −2"))[0].armor_check_penalty == -2


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_text_inside_quotes_is_never_mended(saved, quote):
    name = "True “Grit” − a b = #1\xa0" + "." * 50
    assert (
        party_file.read(saved(f"[[caster]] # it's \"odd\nname = {quote}{name}{quote}\nhidden = TRUE"))[0].name == name
    )


def test_a_shape_that_the_reader_has_never_seen_needs_no_change(saved):
    class Runes(Struct):
        rune_color: dict[str, list[int]]
        paralysed: bool

    assert typed_toml.read(saved('Paralyzed = False\n[Rune Colour]\nDeep Red = ["1", 2]'), Runes) == Runes(
        {"Deep Red": [1, 2]}, False
    )


def test_a_key_that_takes_a_formula_or_a_list_is_read_as_leniently_as_any_other(saved):
    typed = """
        preset = "3.5 spell points"
        pool = "Class"
        cost = ["0", 2.0, 3, 4, 5, 6, 7, 8, 9, 10]
        once_per_rest = 6
        recovery = { short = 15.0, hour = "Caster level * 2" }
    """
    rules = typed_toml.read(saved(typed), HouseRules).points
    assert (rules.pool, rules.cost.amount({"level": 1}), rules.once_per_rest) == (None, 2, {6})
    assert (rules.recovery.short({}), rules.recovery.hour({"caster_level": 4})) == (15, 8)


def test_an_empty_house_rules_file_gives_the_defaults(saved):
    assert typed_toml.read(saved(""), HouseRules) == HouseRules()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("keep_prepard = true", "unknown key `keep_prepard`. Did you mean `keep_prepared`?"),
        ("zzz = 1", "Choose from: preset, also, pool_name"),
        ('hit_points = "avrage"', 'hit_points: "avrage" is unknown here. Did you mean `average`?'),
        ("keep_prepared = true\nKeep-Prepared = false", "`keep_prepared` and `Keep-Prepared` are the same key"),
        ("keep_prepared = true\nkeep_prepared = false\n", "line 2: Cannot overwrite"),
        ("keep_prepared = 2", "keep_prepared: expected true or false, but found 2"),
        ("cost = [0, 2.5]", 'cost no. 2: expected a whole number from 0 up to 1000000, but found "2.5"'),
        ("once_per_rest = [10]", "once_per_rest no. 1: expected a whole number from 0 up to 9"),
        ("pool = []", "pool: this list may not be empty"),
        ('[natural_1]\ndamage = "2d6"', "write damage_dice = 2 and damage_die = 6"),
        ('foci = "Body, Life"', "foci: expected a list"),
        ('foci = ["Body", ""]', "foci no. 2: this may not be empty"),
        ("\nhit_points = rolled", "line 2: Invalid value in `hit_points = rolled`. Text goes in straight quotes"),
        ('hit_points = “rolled"', "curly quotes"),
        ("# ok\n# café".encode("cp1252"), "line 2: this is not UTF-8"),
        ("keep_prepared = true".encode("utf-16"), "not UTF-8"),
        ("keep_prepared = true".encode("utf-16-le"), "encoding UTF-8"),
        ("# rules\rkeep_prepared = true\r", "line ends"),
        ("#" * 3_000_000, "too big"),
        ("foci = " + "[" * 5000, "nested too deeply"),
        ("a." * 100_000 + "a = 1", "nested too deeply"),
        ("foci = " + "9" * 5000, "too many digits"),
        ("hit_points = 0x" + "f" * 5000, "a huge number"),
    ],
    ids=lambda value: ascii(value[:25]),
)
def test_a_fault_in_house_rules_is_named(saved, content, words):
    assert words in complaint(typed_toml.read, saved(content), HouseRules)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "has no casters"),
        ("[[casters]]", "Did you mean `caster`?"),
        ("[[caster]]\nhp = 3", "caster no. 1: `name` is missing"),
        (MIRA + MIRA, "already has the id `mira`"),
        (MIRA + "hp = 1.000", 'caster "Mira" > hp: expected a whole number'),
        (MIRA + "hp = true", "but found true"),
        (MIRA + "saves = { fort = true }", 'caster "Mira" > saves > fortitude: expected a whole number'),
        (MIRA + "abilities = { str = 9, Strength = 10 }", "`str` and `Strength` are the same key"),
        (MIRA + "abilities = { Intimidate = 9 }", '"Intimidate" is unknown here'),
        (MIRA + "abilities = { Strenght = 9 }", "Did you mean `str`?"),
        (MIRA + "gear.materials = { Ruby = 1, ruby = 2 }", "are the same key"),
        (SAMPLE.replace("level = 3, hit", "level = 0, hit"), '"Korrin" > classes "Warrior" > level: expected a whole'),
        (SAMPLE.replace("Shadow = 2", "Shade = 2"), "caster \"Ilka\": There is no focus 'Shade'"),
        (SAMPLE.replace("hp = 26", ""), 'caster "Tamsin": Tamsin has spellbooks, so needs `hp`'),
    ],
    ids=lambda value: ascii(value[-25:]),
)
def test_a_fault_in_a_party_is_named(saved, content, words):
    assert words in complaint(party_file.read, saved(content))


def test_a_party_is_checked_by_the_rules_given():
    assert "no focus 'Body'" in complaint(party_file.read, PARTY, HouseRules(foci=("Fire",)))


@pytest.mark.parametrize("read", [party_file.read, requests_file.read])
def test_a_path_that_is_no_file_is_named(tmp_path, read):
    assert "is a folder" in complaint(read, tmp_path)
    assert "no such file" in complaint(read, tmp_path / "gone")


@pytest.mark.parametrize(
    ("name", "id"), [("Bear’s  Endurance!", "bears-endurance"), ("Мира", "мира"), ("मीरा", "मीरा"), ("???", "???")]
)
def test_an_id_comes_from_a_name(name, id):
    assert id_from(name) == id


def test_requests_keep_their_line_numbers(saved):
    path = saved('\ufeff{"id":"a\u2028b"}\r\n\r\n  \r\n{"id":"c"}')
    assert requests_file.read(path) == {1: {"id": "a\u2028b"}, 4: {"id": "c"}}


@pytest.mark.parametrize(
    "line",
    ["{", "[]", "{“id”:1}", '{"a":' + "[" * 100_000, '{"a":' + "9" * 5000 + "}"],
    ids=lambda line: ascii(line[:8]),
)
def test_a_bad_request_line_is_named(saved, line):
    assert ", line 3: " in complaint(requests_file.read, saved(f"{{}}\n\n{line}\n"))


def outcome(read, path, *more):
    """What a reader gives, or None after a complaint that is fit for a terminal."""
    try:
        return read(path, *more)
    except UserError as error:
        assert str(path) in str(error)
        assert not re.search(r"[\x00-\x1f\x7f-\x9f]", str(error))
        return None


PIECES = re.findall(r'"[^"\n]*"|\w+|\s+|.', re.sub("#.*", "", SAMPLE))
VALUES = [index for index, piece in enumerate(PIECES) if piece[0] == '"' or piece.isdigit()]
ODD_VALUES = ["[]", "{}", '""', "-1", "0", "9" * 30, "nan", "1e999", "2027-01-01", "True", "[[1]]", r'"\u001b[2J"']
ODD_PIECES = st.sampled_from([*ODD_VALUES, *sorted(set(PIECES))]) | st.text(max_size=4)
fuzz = settings(derandomize=True, deadline=None, database=None, max_examples=300)


@fuzz
@given(
    st.tuples(st.sampled_from(VALUES), st.sampled_from(ODD_VALUES)) | st.tuples(st.integers(0, len(PIECES)), ODD_PIECES)
)
def test_a_damaged_party_gives_casters_or_a_complaint(saved, damage):
    index, piece = damage
    sheets = outcome(party_file.read, saved("".join([*PIECES[:index], piece, *PIECES[index + 1 :]])))
    assert sheets is None or all(enlist(sheet).sheet == sheet for sheet in sheets)


@fuzz
@given(st.binary() | st.text() | st.lists(ODD_PIECES | st.sampled_from(["foci=", "hit_points=", '{"a":'])).map("".join))
def test_any_file_gives_a_result_or_a_complaint(saved, content):
    path = saved(content)
    assert isinstance(outcome(typed_toml.read, path, HouseRules), HouseRules | None)
    assert isinstance(outcome(requests_file.read, path), dict | None)
