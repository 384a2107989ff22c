"""Blanks, disguises and secret entries, as viewers and players meet them."""

import json

import pytest

from tests.bridge.requests import (
    AHEAD,
    STRAIN,
    adjust,
    amend,
    card,
    cast,
    decide,
    focus_cast,
    mage,
    rest,
    show,
    sorcerer,
    spell,
    undo,
    wizard,
)

BLANK, LIFT = {"type": "blank", "on": True}, {"type": "blank", "on": False}


async def do(local, *requests):
    """The last entry. What viewers got before it is forgotten."""
    for request in requests:
        local.take_aired()
        entry = await local.do(request)
    return entry


def bars(local):
    return [(caster["name"], caster["pools"][0]["value"]) for caster in local.snapshot()["casters"]]


async def test_a_spell_cast_under_a_blank_is_never_named(local):
    skin = await do(local, mage(), BLANK, focus_cast(AHEAD, lasts={"hours": 1}))
    await local.do(LIFT)
    for request in (amend(skin, "cast"), {"type": "end_spell", "spell": skin["id"]}, undo(skin)):
        await local.do(request)
    assert [event["kind"] for event in local.aired] == ["blank"]


async def test_under_a_blank_viewers_get_nothing_and_the_bars_catch_up_when_it_lifts(local):
    await do(local, sorcerer(), sorcerer(id="lich", name="Vhaeros", hidden=True), BLANK)
    for request in (cast(2), show("lich"), show("lich", shown=False)):
        await local.do(request)
    assert (len(local.aired), bars(local)) == (1, [("Mira", 6)])
    await do(local, LIFT)
    assert [event["text"] for event in local.aired] == ["The overlays are back.", "Mira has 4 of 6 Mana."]


async def test_hiding_reaches_viewers_even_under_a_blank(local):
    await do(local, sorcerer(), BLANK, show(shown=False))
    assert ([event["removed"] for event in local.aired], bars(local)) == (["mira"], [])


async def test_each_disguise_has_its_own_id_and_full_bars_and_is_not_linked_to_another(local):
    first = await do(local, sorcerer(hidden=True), show(alias="A beggar"), cast(3, "Doom"))
    (beggar,) = local.snapshot()["casters"]
    await do(local, show(alias="A baker"))
    gone, come = local.take_aired()
    assert (gone["removed"], "caster" in gone, "removed" in come) == (beggar["id"], False, False)
    assert come["caster"]["id"] != beggar["id"]
    for request in (amend(first, "lost"), undo(first)):
        await local.do(request)
    assert (local.aired, bars(local)) == ([], [("A baker", 6)])


async def test_a_disguise_is_resumed_after_a_spell_off_air(local):
    await do(local, sorcerer(hidden=True), show(alias="A beggar"), cast(2))
    before = local.snapshot()["casters"]
    await do(local, show(shown=False), show(alias="A beggar"))
    assert local.snapshot()["casters"] == before


async def test_a_players_caster_comes_back_from_an_alias_with_all_that_viewers_saw_her_spend(local):
    disguised = await do(local, sorcerer(), cast(3), show(alias="A beggar"))
    assert "stays empty until the alias is taken off" in disguised["summary"]
    await do(local, cast(1))
    assert bars(local) == [("A beggar", 5)]
    await do(local, show())
    assert bars(local) == [("Mira", 2)]


async def test_a_secret_grant_does_not_change_what_a_public_recall_shows(local):
    recall = {"type": "recall", "caster": "mira", "spell": spell("Haste", 3)}
    await do(local, wizard(), cast(3, "Haste"), adjust(grant=2, secret=True), recall)
    assert bars(local) == [("Mira", 5)]


async def test_viewers_see_the_price_that_they_would_expect(local):
    entry = await do(local, wizard(), cast(3, "Haste", secret=True), cast(3, "Haste", dice=[20]))
    assert (entry["result"]["cost"], local.aired[0]["alert"]["cost"], bars(local)) == (6, 3, [("Mira", 2)])


async def test_life_force_is_aired_apart_from_magic_power(local):
    await do(local, decide(await do(local, mage(magic_force=1), focus_cast()), use_life_force=True))
    assert [local.aired[0]["alert"][field] for field in ("cost", "pool", "life_force")] == [1, "Magic Power", 1]


async def test_an_undo_names_the_event_that_it_takes_back(local):
    entry = await do(local, sorcerer(), cast(0))
    (aired,) = local.aired
    await do(local, undo(entry))
    assert [event["retracts"] for event in local.aired] == [[aired["seq"]]]


async def test_a_hidden_caster_stays_off_air_through_a_new_sheet_and_in_a_copy(local):
    await do(local, sorcerer(), show(shown=False), sorcerer(hp=9), sorcerer(id="twin") | {"hidden_like": "mira"})
    assert bars(local) == []


async def test_after_a_secret_cast_a_public_card_shows_what_players_know(local):
    entry = await do(local, sorcerer(), cast(3, secret=True), cast(3, secret=True), cast(2, dice=[STRAIN, 1, 1]))
    public = card(entry)
    truth = public.pop("private")
    assert "−2 / 6" in truth["html"]
    assert "4 / 6" in public["html"]
    assert not any(word in json.dumps(public).lower() for word in ("deficit", "backlash", "strained", "will"))
    assert [status["secret"] for status in entry["caster"]["statuses"]] == [True]
    assert entry["caster"]["public"]["penalty"] == 0

    for correction in (amend(entry, "fizzled", damage=5), undo(entry), rest()):
        public = card(await local.do(correction))
        del public["private"]
        assert not any(word in json.dumps(public).lower() for word in ("deficit", "backlash", "fizzle", "hit points"))
    assert "private" not in card(await local.do(cast(1)))


async def test_being_off_air_keeps_nothing_from_the_players(local):
    assert "private" not in card(await do(local, sorcerer(), show(shown=False), cast(3), cast(1)))


async def test_life_force_paid_in_secret_stays_off_public_cards(local):
    pending = await do(local, mage(), adjust("ilka", set=0), focus_cast(secret=True))
    public = card(await do(local, decide(pending, use_life_force=True), focus_cast(AHEAD)))
    assert ("Life Force" in public["html"], "8 / 10" in public["private"]["html"]) == (False, True)


@pytest.mark.parametrize(("leaves_first", "left"), [(False, 5), (True, 6)])
async def test_a_villains_own_bars_count_only_the_disguises_that_she_takes_off_on_air(local, leaves_first, left):
    slip = await do(local, sorcerer(hidden=True), cast(3))
    beggars = await do(local, show(alias="A beggar"), cast(2))
    await do(local, show(alias="A baker"), cast(1), *[show(shown=False)] * leaves_first, show())
    for request in (amend(beggars, "lost"), undo(slip)):
        assert local.snapshot()["casters"][0]["pools"][0]["value"] == left
        await local.do(request)
    assert local.snapshot()["casters"][0]["pools"][0]["value"] == left
    assert (await local.recap())["series"][-1]["points"][-1][1] == left
