"""What holds for any caster and any run of actions. The examples are the same on every run."""

from contextlib import suppress

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from spellrules import (
    Adjust,
    Cast,
    CastQuote,
    Clock,
    Decide,
    Dice,
    EndSpell,
    FocusCast,
    Recall,
    Rest,
    RuleError,
    Scene,
    UseAbility,
    figures,
    standing,
)
from tests.rules.table import Table, hedge_wizard, mage, spell

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)
one_of, flag = st.sampled_from, st.booleans()


def some(**optional):
    return st.fixed_dictionaries({}, optional=optional)


def action(kind, optional=None, **required):
    return st.tuples(st.just(kind), st.fixed_dictionaries(required, optional=optional or {}))


ids, levels, small = one_of("abc"), st.integers(0, 3), st.integers(0, 12)
components = st.lists(one_of(["verbal", "somatic", "material", "arcane_material", "focus", "divine_focus"]), max_size=3)
spells = st.builds(
    lambda id, level, more: spell(id, level, **more), ids, levels, some(components=components, material=ids)
)
prepared = st.builds(spell, ids, levels, count=st.integers(0, 2))
situations = some(gagged=flag, defensive=flag, damage=small, grappler_cmb=small, spell_resistance=small)
abilities = some(category=one_of(["supernatural", "spell_like"]), per_day=levels, passive=flag, attack=st.just("melee"))
sheets = st.builds(
    lambda rows, casting, book, ability, life, more: (
        hedge_wizard(magic_force=1, life_force=life)
        | mage(*rows, casting=casting, book=book, special_abilities=[{"id": "a", "name": "A"} | ability], **more)
    ),
    st.lists(prepared, max_size=5),
    one_of(["prepared", "spontaneous", "hybrid"]),
    some(prepares_cantrips=flag, counts_on_sheet=flag, tradition=one_of(["arcane", "divine"])),
    abilities,
    st.integers(1, 3),
    some(hp=st.integers(-3, 30), temp_hp=small, armor_check_penalty=small, gear=some(materials=some(a=levels))),
)
other_rules = one_of(
    [
        {},
        {},
        {"preset": "hit-points"},
        {"preset": "5e-overcasting", "also": ["wild-surges"], "once_per_rest": [2]},
        {"also": ["vitalizing"], "natural_1": {"condition": "sickened", "penalty": 1, "lose_spell": True}},
    ]
)
tables = st.builds(
    lambda sheet, mana, rules, more: Table(sheet, mana, **rules, **more),
    sheets,
    st.integers(-6, 10),
    other_rules,
    some(keep_prepared=flag, stack_penalties=flag),
)
casting = {"metamagic": st.integers(0, 9), "discard": ids, "situation": situations, "free": flag, "waive": flag}
focus_spell = st.just({"name": "Ward", "focus": "body", "level": 3, "duration": {"rounds": 1}})
focus_cast = action(FocusCast, spell=focus_spell, strength=st.integers(1, 4), speed=one_of(["slow", "normal", "snap"]))
# An evening's actions are numbered from 0, and these two follow the first.
decide = action(Decide, cast=st.just("0"), pay=one_of([True, False]), use_life_force=one_of([True, False]))
end_spell = action(EndSpell, spell=st.just("0"))
actions = st.one_of(
    action(Cast, casting | {"settle": flag}, spell=spells),
    action(Cast, spell=spells),
    action(Recall, spell=spells),
    action(Rest),
    action(Adjust, {"resource": one_of(["hp", "magic_power", "life_force"])}, grant=st.integers(-20, 20)),
    action(UseAbility, {"situation": situations, "waive": flag}, ability=st.just("a")),
)
evenings = st.tuples(focus_cast, actions, decide, actions, end_spell, actions, actions, actions)
chance = st.randoms(use_true_random=True)


def scene_of(table, random):
    return Scene(table.rules, Dice(lambda sides: random.randint(1, sides)), Clock(1))


def state(caster):
    return caster.spent, set(caster.ongoing)


def played(table, evening, random):
    """Each action that the rules accept, with the caster before it. Any exception but `RuleError` escapes."""
    for number, (kind, fields) in enumerate(evening):
        request, before = kind.from_dict({"id": str(number)} | fields), table.caster
        spent = dict(before.spent)
        with suppress(RuleError):
            resolution = request.resolve(before, scene_of(table, random))
            table.apply(resolution.delta)
            yield before, resolution
        assert before.spent == spent


@seeded
@given(tables, evenings, chance)
def test_every_action_is_declined_or_can_be_shown_and_reversed(table, evening, random):
    for before, resolution in played(table, evening, random):
        caster = table.caster
        assert msgspec.json.encode([resolution.result, resolution.report, standing(caster), figures(caster)])
        assert msgspec.json.encode(table.castable())
        assert state(caster.after(table.done.reversed())[0]) == state(before)
        for key, stock in caster.stock.items():
            assert caster.left(key) <= caster.maximum(key)
            assert caster.left(key) >= 0 or stock.overdraws


@seeded
@given(tables, evenings, chance)
def test_an_amended_action_is_reversed_as_one(table, evening, random):
    for before, resolution in played(table, evening, random):
        for outcome in resolution.result.OUTCOMES if resolution.result else ():
            amended = resolution.result.amended(table.caster, scene_of(table, random), outcome, None, table.done)
            caster, done = table.caster.after(amended.delta)
            assert amended.result.outcome == outcome
            assert state(caster.after(table.done.then(done).reversed())[0]) == state(before)


@seeded
@given(tables, evenings, chance)
def test_a_rest_refills_all_that_is_daily_and_nothing_else(table, evening, random):
    list(played(table, evening, random))
    tired = table.caster
    table.play(Rest)
    for key, stock in tired.stock.items():
        if key[0] != "exhaustion":
            assert table.caster.left(key) == (stock.left if stock.daily else tired.left(key))


@seeded
@given(tables, spells, some(**casting), chance)
def test_a_cast_does_what_its_quote_said(table, wanted, fields, random):
    with suppress(RuleError):
        quote = table.play(CastQuote, spell=wanted, **fields)
        for _, resolution in played(table, [(Cast, fields | {"spell": wanted})], random):
            result, odds = resolution.result, quote.chances
            assert (result.cost, table["mana"], table["penalty"]) == (quote.cost, quote.mana_after, quote.penalty)
            assert result.discarded == (quote.discard and quote.discard.id)
            assert getattr(odds, result.outcome) > 0
            assert abs(odds.cast + odds.strained + odds.fizzled + odds.lost - 1) < 1e-12


junk = st.recursive(st.none() | flag | st.integers() | st.floats() | st.text(max_size=3), st.lists, max_leaves=3)


@seeded
@given(one_of([*mage(), "classes", "gear", "metatholm", "level"]), one_of([*mage()["spellbooks"][0]]), junk, flag)
def test_a_mangled_sheet_is_refused_or_works(field, book_field, value, in_book):
    with suppress(RuleError):
        table = Table(mage(book={book_field: value}) if in_book else mage() | {field: value})
        assert table["id"]
        assert figures(table.caster)
