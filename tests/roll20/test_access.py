"""Who may do what, what stays secret, and text that tries to be more than text."""

import hmac
import io
import json
import re
import subprocess
import zipfile
from collections import Counter

from spellbridge.bundled import SHIM
from spellbridge.downloads import roll20
from tests.roll20.game import POOL, SAVED, STRAINED, both_sheets, looks

AWKWARD = "[[1d6]] @{x|y} %{a|b} ?{q} &{t} [a](!mana rest) <img src=x> *Zoë* `名` #m \"'"


@both_sheets
async def test_whispered_and_hidden_casts_stay_with_the_gm(game):
    viewer = await game.table.viewer()
    hag = await game.add_character("Hag", "")
    await game.cast(character=hag, player="gm")
    await game.cast("Sleep", character=hag, player="gm")
    assert game.cards("alice") == []

    await game.press(await game.cast("Sleep", prefix="/w gm "), "Cast")
    await game.say("alice", "!cast Shield --secret")
    assert len(game.cards("alice")) == 3
    assert len(game.cards("gm")) == 5
    assert game.cards("bob") == []
    assert (await game.mana(), await game.mana("Hag")) == (POOL - 3, POOL - 1)

    await game.cast("Blur")
    assert (await viewer.next("event"))["alert"]["spell"] == "Blur"
    await viewer.close()


async def test_a_whisper_reaches_a_player_with_an_awkward_name_and_nobody_else(game):
    await game.add_character("Alchemist", "", {})
    await game.add_character("Al's cart", "all", {})
    for name in ("Alice (Mira)", "Al", "Bo", 'x" @{y}', "GM"):
        await game.roll20.change(id="alice", values={"_displayname": name})
        await game.say("alice", "!mana --as Mira")
    assert [card.to for card in game.cards()] == ["alice"] * 5


async def test_a_whisper_that_might_reach_another_player_goes_to_the_gm_and_she_is_told_why(game):
    await game.roll20.change(id="alice", values={"_displayname": "Bo"})
    await game.roll20.change(id=game.mira, values={"controlledby": "alice,bob"})
    await game.say("alice", "!mana")

    answer, advice = game.cards()
    assert (answer.to, advice.to, "Change your display name" in advice.text) == ("gm", None, True)


@both_sheets
async def test_a_player_acts_only_for_her_own_character(game):
    quote = await game.cast("Sleep")
    card = await game.cast()
    for player, command, answer in [
        ("bob", quote.buttons["Cast"], "not your character"),
        ("bob", "!cast Shield --as Mira", "You control no character named Mira"),
        ("bob", game.sheet.card(game.mira, "Mira", "Shield", 1), "Shield is not paid for"),
        ("alice", quote.buttons["Free: no cost and no preparation"], "Only the GM"),
        ("alice", card.buttons["Undo"], "Only the GM"),
        ("alice", "!cast Shield --free", "Only the GM"),
        ("alice", "!mana +1", "Only the GM"),
    ]:
        assert answer in (await game.say(player, command)).text

    await game.roll20.change(id=game.mira, values={"controlledby": "bob"})
    assert "not your character" in (await game.press(quote, "Cast")).text
    assert await game.mana() == POOL - 1


async def test_a_player_cannot_call_off_the_gms_change_of_her_pool(game):
    await game.tab.close()
    await game.say("gm", "!mana -5 --as Mira", wait=False)
    await game.roll20.advance(ms=5000)

    assert "Only the GM" in (await game.press(game.cards()[-1], "Call it off", wait=False)).text


async def test_a_forged_mark_hides_no_card_and_spares_no_damage(game):
    await game.cast()
    mark = (await game.roll20.attributes(character=game.mira))["spellbridge_applied"]
    await game.edit({"spellbridge_applied": mark.replace(" ", "99 ")})

    assert "Backlash" in (await game.overdraw(STRAINED)).text
    assert await game.looks() == looks(-3, hp=17, penalty=-2)


async def test_two_characters_of_one_name_are_not_guessed_at(game):
    await game.add_character("Mira", "bob")
    await game.cast()
    assert "2 characters are named Mira" in (await game.cast(player="gm")).text
    assert [entry["caster"]["id"] for entry in await game.entries("cast")] == [f"roll20:{game.mira}"]


@both_sheets
async def test_no_name_becomes_chat_syntax(game):
    odd = await game.add_character(AWKWARD, attributes=game.sheet.attributes([(AWKWARD, 1, 1), ("A\n/w b", 1, 1)]))
    card = await game.cast(AWKWARD, character=odd, level=1)
    menu = await game.say("alice", f"!cast --as {AWKWARD}")
    await game.press(menu, "A /w b (1 mana, 1 prepared)")

    assert card.text.count(AWKWARD) == 2
    assert await game.mana(AWKWARD) == POOL - 2
    assert not any("<img" in each.content for each in game.cards())


async def test_replayed_and_look_alike_frames_do_nothing(game):
    await game.overdraw(STRAINED)
    await game.say("alice", "!mana rest")
    earlier, cards = list(game.roll20.chat), len(game.cards())

    for message in earlier:
        if message.content.startswith("!spellbridge"):
            for player in ("gm", "bob"):
                await game.roll20.say(player=player, text=message.content)
        elif message.noarchive:
            await game.roll20.say(player="bob", text=f"/w gm {message.content}")
            for content in (message.content, message.content.replace("%22", "%22x", 1)):
                await game.roll20.say(player="bob", text=content)
    await game.tab.reload()
    await game.cast()

    assert len(game.cards()) == cards + 1
    assert await game.looks() == looks(POOL - 1, hp=17)
    assert len(await game.entries("cast")) == 2


async def test_neither_key_nor_token_is_in_the_chat_or_served_without_a_token(game):
    await game.overdraw(STRAINED)
    key, viewer = roll20.signing_key(game.table.gm_token), await game.table.viewer()
    seen = json.dumps([[message.content for message in game.roll20.chat], await game.roll20.state()])

    assert key in game.script
    assert game.table.gm_token not in game.script + seen
    assert key not in seen
    assert (await viewer.ask(type="roll20_script"))["code"] == "forbidden"
    served = zipfile.ZipFile(io.BytesIO((await game.table.daemon.get("/spellbridge-roll20.zip"))[2]))
    assert not any(key.encode() in served.read(name) for name in served.namelist())
    await viewer.close()


def test_the_mods_hmac_is_the_standard_one():
    cases = [("k" * (length % 65), "t" * length) for length in (*range(130), 5000)]
    script = f"""
        import {{ hmac }} from {json.dumps((SHIM / "roll20/pipe/hmac.mjs").as_uri())};
        for (const [key, text] of {json.dumps(cases)}) console.log(hmac(key, text));"""
    node = subprocess.run(["node", "--input-type=module"], input=script, capture_output=True, text=True, check=True)

    assert node.stdout.split() == [hmac.new(key.encode(), text.encode(), "sha256").hexdigest() for key, text in cases]


@both_sheets
async def test_after_a_whispered_cast_the_table_sees_the_public_figures_and_she_the_true_ones(game):
    await game.set_mana(1)
    game.wire.dice = SAVED
    await game.press(await game.cast("Blur", prefix="/w gm "), "Cast")
    assert await game.looks() == (20, -1, "red@2", 1)
    before = len(game.cards("bob"))

    await game.press(await game.cast(), "Cast")
    seen = " ".join(card.text for card in game.cards("bob")[before:])
    assert "Mana 0 / 12" in seen
    assert not any(words in seen for words in ("−", "eficit", "DC"))
    assert [(card.to, "Mana −2 / 12" in card.text) for card in game.cards()[-2:]] == [("alice", True), ("gm", True)]
    assert await game.looks() == (20, -1, "red@2", 0)


async def test_the_gms_own_favour_outlasts_the_players_answer_but_her_plain_answer_grants_none(game):
    await game.edit({game.sheet.spell_field(0, game.sheet.duration): "1 minute"})
    await game.cast()
    which = await game.say("alice", "!cast Shield --free")
    assert "Only the GM" in (await game.press(which, "Cast again: Shield (1 mana, 3 prepared)", "gm")).text

    quote = await game.press(await game.say("alice", "!cast Sleep --antimagic"), "Wave it through", "gm")
    await game.press(quote, "Cast")
    assert await game.mana() == POOL - 3


def test_the_joined_script_declares_each_name_once():
    """A second function of one name would replace the first without any error."""
    names = re.findall(r"^(?:function|const|let|class) (\w+)", roll20.mod_script("a token"), re.MULTILINE)

    assert "openMemory" in names
    assert [name for name, count in Counter(names).items() if count > 1] == []
