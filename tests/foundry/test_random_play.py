"""After any evening, the journal, the daemon, the sheet, chat and the overlay tell one story."""

import json
import random

from websockets.asyncio.client import connect

from tests.foundry.game import light

STEPS = 25


async def cast(game, rng):
    """She agrees to whatever she is asked, which when the link is cut is to settle later."""
    game.wire.dice = [rng.randint(1, 20), rng.randint(1, 4)]
    await game.driver.cast(game.alice, game.mira)
    await game.alice.eval(
        """async () => {
            const first = () => document.querySelector(".spellbridge-dialog .form-footer button:not([hidden])");
            const agree = setInterval(() => first()?.click(), 20);
            await window.casting;
            clearInterval(agree);
        }"""
    )


async def rest(game, rng):
    await game.driver.rest(game.alice, game.mira)


async def undo(game, rng):
    if entries := [*await game.entries("cast"), *await game.entries("rest")]:
        await game.ask("undo", entry=rng.choice(entries)["seq"])


async def drain(game, rng):
    await game.ask("adjust", caster=(await game.standing())["id"], grant=-rng.randint(2, 6), reason="Drained")


async def edit(game, rng):
    await game.driver.set_hp(game.alice, game.mira, rng.randint(8, 20))


async def blink(game, rng):
    game.wire.cut()
    await game.alice.eval("() => standin.shorten(2500, 50)")
    await rng.choice([cast, rest, undo, edit])(game, rng)
    await game.alice.eval("() => standin.shorten(2500, 2500)")
    game.wire.mend()
    await game.settled()


async def restart(game, rng):
    await game.stop_daemon()
    await game.start_daemon()
    await game.settled()


async def reload(game, rng):
    await game.gm.reload()
    await light(game.gm, "acting")


async def test_everything_agrees_at_the_end(game):
    rng = random.Random(game.driver.system)
    for step in rng.choices([cast, rest, undo, drain, edit, blink, restart, reload], [9, 1, 3, 3, 2, 2, 1, 1], k=STEPS):
        await step(game, rng)
    await game.settled()

    [caster] = (await game.ask("state"))["casters"]
    standing, sheet = caster["standing"], await game.sheet()
    assert (sheet["hp"], sum(sheet["penalties"])) == (standing["hp"], standing["penalty"])
    assert sheet["copies"] in (None, *(row["left"] for row in caster["stock"] if row["name"] == game.driver.spell))

    entries = (await game.ask("history", limit=200))["entries"]
    carded = [entry["key"] for entry in entries if any(effect["type"] == "card" for effect in entry["effects"])]
    assert sorted(card["_id"] for card in game.cards()) == sorted(carded)
    assert len(game.spell_cards()) == sum(entry["result"]["works"] for entry in await game.entries("cast"))

    viewer = (await game.ask("tokens"))["viewer_token"]
    async with connect(f"ws://127.0.0.1:{game.port}/feed?token={viewer}", proxy=None) as feed:
        async for frame in feed:
            if (snapshot := json.loads(frame))["type"] == "snapshot":
                break
    assert snapshot["casters"][0]["pools"] == standing["pools"]
