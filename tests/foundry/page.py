"""Looking at the caster and her rolls from inside a tab."""


async def run(game, code, tab=None):
    """Runs JavaScript in Alice's tab, in which `actor` is her caster."""
    script = f"async uuid => {{ const actor = fromUuidSync(uuid); {code} }}"
    return await (tab or game.alice).eval(script, game.mira)


async def left(game, name):
    return await run(game, f"return actor.items.filter(i => i.name === '{name}').map(i => i.charges)", game.gm)


async def last_bonus(game):
    """What was added to Alice's latest d20, which must have been scripted to show 10."""
    return await game.alice.eval("() => standin.rolls.findLast(roll => roll.formula.includes('d20')).total - 10")


async def bonus(game, call):
    await game.alice.dice(10)
    await run(game, f"await actor.{call}")
    return await last_bonus(game)


async def bonus_after(game, click):
    d20s = "standin.rolls.filter(roll => roll.formula.includes('d20')).length"
    count, rolled = len(game.world.messages), await game.alice.eval(f"() => {d20s}")
    await game.alice.dice(10)
    await click
    await game.alice.until(f"() => {d20s} > {rolled}")
    await game.world.until(lambda: len(game.world.messages) > count)
    return await last_bonus(game)


def with_items(actor, *items):
    return actor | {"items": [*actor["items"], *items]}
