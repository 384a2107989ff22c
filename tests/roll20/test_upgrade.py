"""A game that was paired with version 0.1.0 keeps its state.

That version wrote both files in game-0.1.0, through the stand-in sandbox. Mira has cast Shield twice, the second time
strained at −3 mana. Her odds card for Blur is unanswered, and a late Light waits in the outbox.
"""

import json
import shutil
from pathlib import Path

from tests.daemon import Daemon
from tests.roll20.game import POOL, SAVED, Game, looks, until

SAVED_GAME = Path(__file__).with_name("game-0.1.0")


async def test_spent_copies_open_cards_markers_and_waiting_casts_all_carry_over(tmp_path, sheet):
    saved = json.loads((SAVED_GAME / "game.json").read_text())
    shutil.copy(SAVED_GAME / "journal.sqlite3", tmp_path)
    async with Daemon(tmp_path) as daemon, Game(daemon.table(), sheet) as game:
        await game.roll20.load(records=saved["objects"])
        game.mira, game.token = saved["mira"], saved["token"]
        await game.begin(saved=saved["state"])
        assert [entry["result"]["spell"] for entry in await game.entries("cast")] == ["Light", "Shield", "Shield"]
        assert await game.looks() == looks(-3, hp=17, penalty=-2)

        await game.edit({sheet.spell_field(0): "Force Disc"})
        assert "Blur Still not paid for" in (await game.say("alice", "!mana")).text
        assert "Force Disc ×2" in game.cards()[-2].text
        game.wire.dice = SAVED
        await game.press(await game.say("alice", saved["buttons"]["Overdraw with Will"]), "Cast")
        await game.say("gm", saved["buttons"]["Undo"])
        assert await game.looks() == looks(-4, penalty=-2)

        await game.say("alice", "!mana rest")
        assert await game.looks() == looks(POOL)


async def test_a_script_of_an_older_format_is_named_and_its_casts_wait_for_the_new_one(game):
    await game.roll20.start(script=game.script.replace(", format: PIPE_FORMAT }", " }"))
    await game.says("of another release")
    await game.cast(wait=False)
    await game.reported(mod_ok=False)

    await game.roll20.start(script=game.script)
    await until(lambda: game.entries("cast"))
    assert await game.mana() == POOL - 1
