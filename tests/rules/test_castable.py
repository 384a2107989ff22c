"""What a caster is offered, and preparing spells."""

import pytest

from spellrules import Cast, FocusCast, FocusQuote, Prepare, Rest, RuleError, UseAbility
from tests.rules.table import Table, hedge_wizard, mage, spell

FIREBALL, HASTE, WEB = spell("fireball", 3), spell("haste", 3), spell("web", 2)
ACTIONS = {action.__struct_config__.tag: action for action in (Cast, FocusCast, FocusQuote, UseAbility)}


def wizard(**more):
    known = [FIREBALL, HASTE, WEB, spell("light", 0), spell("wish", 9), spell("fog", 1, at_will=True)]
    return mage(HASTE | {"count": 2}, book={"spells": known, "prepares_cantrips": False}, **more)


def test_each_spell_is_offered_once_in_order_with_the_price_of_its_quote():
    table = Table(wizard())
    offers = table.castable().offers
    assert [(one.name, one.group, one.price, one.note, one.available) for one in offers] == [
        ("Light", "wizard, cantrips", "", "", True),
        ("Fog", "wizard, level 1", "", "at will", True),
        ("Web", "wizard, level 2", "4 mana", "unprepared", True),
        ("Haste", "wizard, level 3", "3 mana", "2 prepared", True),
        ("Fireball", "wizard, level 3", "5 mana", "unprepared", True),
        ("Wish", "wizard, level 9", "18 mana", "unprepared", False),
        ("Another spell", "wizard", "", "", True),
    ]
    assert [table.quote(offer.request["spell"]).cost for offer in offers[:5]] == [0, 0, 4, 3, 5]


def test_every_offer_with_every_field_of_its_form_filled_in_is_a_valid_request():
    own = hedge_wizard(spells=[{"name": "Ward", "focus": "body", "level": 1}])["metatholm"]
    found = Table(wizard(metatholm=own, special_abilities=[{"name": "Breath"}])).castable()
    assert len({offer.id for offer in found.offers}) == len(found.offers) == 10
    for offer in found.offers:
        request = offer.request | {"id": "r"}
        for field in found.forms[offer.form]:
            place = request
            for key in field.path[:-1]:
                place = place.setdefault(key, {})
            samples = {"flag": True, "number": 1, "text": "Text", "dice": [1]}
            place[field.path[-1]] = field.options[0].value if field.options else samples[field.kind]
        assert ACTIONS[request["type"]].from_dict(request)
        if offer.quote == "focus_quote":
            assert FocusQuote.from_dict(request | {"type": offer.quote})


@pytest.mark.parametrize(
    ("rules", "rests"), [({}, []), ({"preset": "linear-points"}, ["short"]), ({"recovery": {"hour": 1}}, ["hours"])]
)
def test_only_rests_that_give_something_are_offered(rules, rests):
    assert Table(mage(), **rules).castable().rests == rests


def test_ids_come_from_names_and_a_typed_name_finds_the_books_spell():
    prepared = [{"name": "Mage Armour", "level": 1}, {"id": "x7", "name": "Haste", "level": 3}]
    table = Table(mage(*prepared, book={"id": "wizard"}) | {"special_abilities": [{"name": "Dragon's Breath"}]})
    assert table.cast({"name": "mage  armour", "level": 1}).spell_id == "mage-armour"
    assert (table.cast({"name": "HASTE", "level": 3}).cost, table.copies("x7", 3)) == (3, 0)
    assert table.play(UseAbility, ability="dragons-breath").works
    sheet = Table(
        {
            "name": "Old Tom",
            "hp": 5,
            "saves": {"fortitude": 0, "will": 0},
            "spellbooks": [
                {"name": "Hedge Magic", "casting": "spontaneous", "slots": {}, "spells": [{"name": "Zap", "level": 0}]}
            ],
        }
    ).caster.sheet
    assert (sheet.id, sheet.spellbooks[0].id, sheet.spellbooks[0].spells[0].id) == ("old-tom", "hedge-magic", "zap")


def test_preparing_replaces_the_list():
    table = Table(wizard())
    table.play(Prepare, prepared=[FIREBALL, {"name": "Web", "level": 2}, WEB])
    (book,) = table.castable().preparing
    assert [(row.id, row.count) for row in book.prepared] == [("web", 2), ("fireball", 1)]
    assert [(slots.level, slots.count) for slots in book.slots] == [(1, 3), (2, 2), (3, 1)]
    assert (table.cast(FIREBALL).cost, table.copies("haste", 3)) == (3, 0)


def test_a_spell_that_is_left_out_stays_known_under_its_id():
    table = Table(mage({"id": "x7", "name": "Haste", "level": 3}))
    table.cast({"name": "Haste", "level": 3})
    table.play(Prepare, prepared=[FIREBALL])
    assert [known.id for known in table.castable().preparing[0].known] == ["fireball", "x7"]
    table.play(Prepare, prepared=[{"name": "Haste", "level": 3}])
    assert [row.id for row in table.castable().preparing[0].prepared] == ["x7"]
    assert table.copies("x7", 3) == 0


@pytest.mark.parametrize("sheet_resent", [False, True])
def test_spent_copies_stay_spent_until_a_rest(sheet_resent):
    table = Table(mage(WEB | {"count": 1, "per_day": 1}))
    table.cast(WEB)
    if sheet_resent:
        table.put(mage(WEB | {"count": 0, "per_day": 1}))
    table.play(Prepare, prepared=[])
    table.play(Prepare, prepared=[WEB | {"count": 2}])
    assert (table.copies("web", 2), table["mana"]) == (1, 8)
    table.play(Rest)
    assert table.copies("web", 2) == 2


@pytest.mark.parametrize(
    ("sheet", "prepared", "message"),
    [
        (mage(), [FIREBALL, HASTE], "2 level 3 spells, and Mira has 1 slot"),
        (mage(), [spell("wish", 9)], "1 level 9 spell, and Mira has 0 slots"),
        (mage(casting="spontaneous"), [], "spontaneous"),
    ],
)
def test_more_copies_than_slots_is_an_error(sheet, prepared, message):
    with pytest.raises(RuleError, match=message):
        Table(sheet).play(Prepare, prepared=prepared)
