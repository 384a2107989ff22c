"""How long one table's largest requests hold up another table, which keeps booking casts meanwhile."""

import base64
import io
import json
import multiprocessing
import random
import secrets
import time
from contextlib import contextmanager
from functools import partial

from PIL import Image
from websockets.sync.client import connect

from spellbridge.bundled import FIXTURES
from spellbridge.files import typed_spells
from spellbridge.files.statblocks import reader
from spellbridge.protocol.requests import REQUESTS
from spellbridge.protocol.table_requests import MAX_CASTERS
from spellbridge.stream import uploads
from tests.benchmarks import day, growth, servers
from tests.benchmarks.load import Line, frame, round_trips, with_id

ENTRIES = 500_000
LARGE_SHEETS = 100
CASTERS = MAX_CASTERS
SPELLS = 10_000
CLASS_TABLE = "pathfinder-wizard"
SPELL = {"id": "s9", "name": "Spell 9", "level": 1, "repeatable": True}
FOCUS = {"name": "Ward", "focus": "body", "level": 0, "duration": {"hours": 1}}


def large_sheet(id):
    """As many prepared and known spells as a book may have."""
    spells = [{"id": f"s{n}", "name": f"Spell {n}", "level": 1 + n % 9} for n in range(SPELLS)]
    book = {"id": "book", "casting": "prepared", "slots": dict.fromkeys("123456789", 1000)}
    sheet = {"id": id, "name": id, "hp": 99, "saves": {"fortitude": 0, "will": 0}}
    sheet["special_abilities"] = [{"id": "gift", "name": "Gift"}]
    return sheet | {"spellbooks": [book | {"prepared": spells, "spells": spells}]}


def mage(id):
    return {"id": id, "name": id, "metatholm": {"magic_force": 1000, "life_force": 1000, "foci": {"body": 50}}}


def probe(port, token, longest):
    line = Line(port)
    line.ask(frame({"type": "hello", "protocol": 1, "token": token, "client": "tabletop"}))
    round_trips(line, map(with_id, day.play(0, 0)[0]))
    while True:
        (seconds,) = round_trips(line, [with_id(growth.FREE_CAST)])
        longest.value = max(longest.value, seconds)
        time.sleep(0.002)


class Gm:
    def __init__(self, port, table, client="console"):
        self.port, self.table = port, table
        self.socket = self.greet(table["gm_token"], client)

    def greet(self, token, client):
        """A connection that has had its welcome."""
        socket = connect(f"ws://127.0.0.1:{self.port}/ws", proxy=None, max_size=None, max_queue=None, compression=None)
        socket.send(json.dumps({"type": "hello", "protocol": 1, "token": token, "client": client}))
        socket.recv()
        return socket

    def watch(self):
        """An overlay that has had its snapshot."""
        socket = self.greet(self.table["viewer_token"], "overlay")
        socket.recv()
        return socket

    def invite_player(self, caster):
        invited = json.loads(self.ask("invite", role="player", name="Alice", casters=[caster]))
        return Gm(self.port, {"gm_token": invited["token"]}, "player")

    def ask(self, type, **fields):
        """The start of the answer, as reading all of a huge one would take a core from the daemon."""
        id = fields.setdefault("id", secrets.token_hex(8))
        self.socket.send(json.dumps({"type": type} | fields))
        while f'"id":"{id}"'.encode() not in (answer := self.socket.recv(decode=False))[:200] + answer[-200:]:
            pass
        assert not answer.startswith(b'{"type":"error"'), answer
        return answer[:2000]


def on_large_sheets(gm):
    big = {"caster": "big-0"}
    yield "put_caster", lambda: [gm.ask("put_caster", caster=large_sheet(f"big-{n}")) for n in range(LARGE_SHEETS)]
    yield "state", lambda: gm.ask("state")
    yield "castable", lambda: gm.ask("castable", **big)
    yield "quote", lambda: gm.ask("quote", **big, spell=SPELL | {"id": "other"})
    yield "cast", lambda: gm.ask("cast", **big, spell=SPELL, id="first", secret=True)
    yield "continue_spell", lambda: gm.ask("continue_spell", **big, cast="first")
    yield "amend", lambda: gm.ask("amend", entry=LARGE_SHEETS + 1, outcome="lost")
    yield "regain", lambda: gm.ask("regain", **big, name="Recovery", levels=[1])
    yield "adjust", lambda: gm.ask("adjust", **big, set=0)
    yield "recall", lambda: gm.ask("recall", **big, spell=SPELL)
    yield "use_ability", lambda: gm.ask("use_ability", **big, ability="gift")
    yield "rest", lambda: gm.ask("rest", **big, id="night")
    yield "undo", lambda: gm.ask("undo", request="night")
    prepared = [row | {"count": 1} for row in large_sheet("")["spellbooks"][0]["prepared"][:8999]]
    yield "prepare", lambda: gm.ask("prepare", **big, spellbook="book", prepared=prepared)
    yield "show_caster", lambda: [gm.ask("show_caster", **big, shown=True, alias=alias) for alias in ("Mask", None)]
    yield "preview_rules", lambda: gm.ask("preview_rules", rules={"preset": "linear-points"})
    yield "set_rules", lambda: gm.ask("set_rules", rules={"keep_prepared": True})
    yield "checkup", lambda: gm.ask("checkup")
    yield "history", lambda: gm.ask("history", limit=200)
    yield "remove_caster", lambda: gm.ask("remove_caster", **big)


def on_large_uploads(gm):
    block = (FIXTURES / "stat-block.txt").read_text(encoding="utf-8") + "\n\n"
    spells = "\n".join(f"1: New spell {n}" for n in range(typed_spells.MAX_CHARACTERS // 20))
    wizard = {"class_table": CLASS_TABLE, "name": "Mira", "level": 20, "abilities": {"int": 20}}
    rules = {"tables": {f"table-{n}": [f"Line {line}" for line in range(100)] for n in range(10)}}
    text = "\n".join(["[tables]", *(f"{name} = {json.dumps(lines)}" for name, lines in rules["tables"].items())])
    sheet, picture = large_sheet("big"), io.BytesIO()
    sheet["spellbooks"][0] |= {part: sheet["spellbooks"][0][part][:-1000] for part in ("prepared", "spells")}
    Image.radial_gradient("L").resize((uploads.MAX_PICTURE_SIDE,) * 2).convert("RGB").save(picture, "PNG")
    sound = b"OggS".ljust(uploads.MAX_FILE_BYTES, b"\0")
    gm.ask("put_caster", caster=mage("mira"))
    yield "read_stat_blocks", lambda: gm.ask("read_stat_blocks", text=block * (reader.MAX_CHARACTERS // len(block)))
    yield "class_tables", lambda: gm.ask("class_tables")
    yield "class_sheet", lambda: gm.ask("class_sheet", **wizard, spells=spells)
    yield "add_spells", lambda: gm.ask("add_spells", sheet=sheet, spells=spells)
    yield "read_rules", lambda: gm.ask("read_rules", name="house-rules.toml", text=text)
    yield "write_rules", lambda: gm.ask("write_rules", rules=rules)
    yield "set_look", lambda: gm.ask("set_look", caster="mira", picture=base64.b64encode(picture.getvalue()).decode())
    yield "portrait", lambda: gm.ask("portrait", caster="mira")
    yield "set_sound", lambda: gm.ask("set_sound", cue="cast", sound=base64.b64encode(sound).decode())
    yield "roll20_script", lambda: gm.ask("roll20_script")


def on_many_spellcasters(gm):
    def join():
        for n in range(CASTERS):
            sheet, known = day.make_sheet(random.Random(n), f"c{n}")
            gm.ask("put_caster", caster=sheet)
            gm.ask("cast", caster=f"c{n}", spell=known[0] | {"level": 1}, settle=True)

    yield "put_caster and cast", join
    overlays = []
    yield "an overlay's snapshot", lambda: overlays.append(gm.watch())
    player = gm.invite_player("c0")
    yield "preview_rules", lambda: gm.ask("preview_rules", rules={"cost": "2 * level"})
    yield "set_rules that changes every pool", lambda: gm.ask("set_rules", rules={"cost": "2 * level"})
    yield "history", lambda: gm.ask("history", limit=200)
    yield "history for a player", lambda: player.ask("history", limit=200)
    yield "public_log", lambda: gm.ask("public_log")
    yield "recap", lambda: gm.ask("recap")
    yield "set_look", lambda: gm.ask("set_look", caster="c0", colour="#336699")
    yield "stream_settings", lambda: gm.ask("stream_settings")
    yield "blank", lambda: [gm.ask("blank", on=on) for on in (True, False)]
    yield "state", lambda: gm.ask("state")
    for socket in (*overlays, player.socket):
        socket.close()


def on_many_casters(gm):
    def join():
        for n in range(CASTERS):
            gm.ask("put_caster", caster=mage(f"m{n}"))
            gm.ask("focus_cast", caster=f"m{n}", spell=FOCUS, strength=1, id=f"ward-{n}")

    hard = {"caster": "m0", "spell": FOCUS | {"level": 49}, "strength": 50}
    yield "focus_cast", join
    yield "focus_quote", lambda: gm.ask("focus_quote", caster="m0", spell=FOCUS, up_to=50)
    yield "decide", lambda: [gm.ask("focus_cast", **hard, id="hard"), gm.ask("decide", cast="hard", pay=True)]
    yield "end_spell", lambda: gm.ask("end_spell", spell="ward-1")
    yield "state", lambda: gm.ask("state")
    yield "checkup", lambda: gm.ask("checkup")
    yield "blank", lambda: [gm.ask("blank", on=on) for on in (True, False)]
    yield "clock", lambda: [gm.ask("clock", seconds=seconds) for seconds in (60, 7200, -7200)]
    yield "preview_rules", lambda: gm.ask("preview_rules", rules={"preset": "linear-points"})
    yield "set_rules", lambda: gm.ask("set_rules", rules={"keep_prepared": True})
    yield "history", lambda: gm.ask("history", limit=200)


def on_a_long_history(gm, data):
    def undo_rests():
        for n in range(1000):
            gm.ask("rest", caster="caster-0", id=f"rest-{n}")
        for n in range(1000):
            gm.ask("undo", request=f"rest-{n}")

    for format in ("markdown", "csv", "jsonl"):
        yield f"recap as {format}", lambda format=format: gm.ask("recap", format=format, spoilers=True)
    yield "catch_up", lambda: gm.ask("catch_up", after=0)
    yield "undo of 1,000 rests, the last one last", undo_rests
    export = data / "long.sqlite3"
    yield "table export", lambda: servers.spellbridge("table", "export", export, "--table", "table-1", "--data", data)
    yield "table import", lambda: servers.spellbridge("table", "import", export, "--name", "Copy", "--data", data)
    yield "backup", lambda: servers.spellbridge("backup", data / "all.sqlite3", "--data", data)


@contextmanager
def neighbour(server, table):
    longest = multiprocessing.Value("d", 0, lock=False)
    process = multiprocessing.Process(target=probe, args=(server.port, table["gm_token"], longest))
    process.start()
    try:
        time.sleep(0.5)
        yield longest
    finally:
        process.terminate()


def other_tables():
    timed = set()
    for title, requests in (
        (f"{LARGE_SHEETS} sheets of {SPELLS:,} spells", on_large_sheets),
        ("The largest texts and files", on_large_uploads),
        (f"{CASTERS:,} casters with mana", on_many_spellcasters),
        (f"{CASTERS:,} Metatholm casters", on_many_casters),
        (f"{ENTRIES:,} entries", on_a_long_history),
    ):
        yield title, "longest wait of another table (the request's own time)"
        with servers.scratch() as data:
            quiet, busy = servers.add_tables(data, 2)
            with servers.daemon(data) as server, neighbour(server, quiet) as longest:
                if requests is on_a_long_history:
                    growth.fill(server, busy, ENTRIES).socket.close()
                    requests = partial(requests, data=data)
                for name, request in requests(Gm(server.port, busy)):
                    longest.value = 0
                    seconds = growth.seconds(request)
                    time.sleep(0.05)
                    timed.add(name.split()[0])
                    yield f"  {name}", f"{longest.value * 1e3:.0f} ms ({seconds:.2f} s)"
    rest = sorted({str(kind.__struct_config__.tag) for kind in REQUESTS} - timed)
    yield "Not timed, as they do not grow with a table", ", ".join(rest)
