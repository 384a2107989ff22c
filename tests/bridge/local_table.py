"""A table in the test's own process, on a journal in memory and with a clock that the test sets."""

import itertools
import json
import random
from contextlib import contextmanager
from types import SimpleNamespace

from spellbridge.files.rules_file import RulesFile
from spellbridge.journal.history import Row
from spellbridge.protocol import codec
from spellbridge.protocol.messages import Error
from spellbridge.protocol.requests import AskRecap
from spellbridge.protocol.table_requests import TableQuery
from spellbridge.recap import build
from spellbridge.table import booking, queries
from spellbridge.table import table as table_module
from spellbridge.table.rules_change import refresh_rules
from spellbridge.table.submit import submit
from spellrules import RuleError

START = 1_800_000_000_000


class MemoryHistory:
    """Keeps only the bytes that the journal would, so that loading a table from it is a restart."""

    table_id, applied = 1, 0

    def __init__(self):
        self.rows, self.ids, self.following, self.sheets, self.states = [], {}, {}, {}, {}
        self.seq, self.public_seq, self.table_state, self.read = 0, 0, None, []

    def append(self, row):
        self.rows.append(row)
        self.ids[row.id] = row
        self.following.setdefault(row.follows, []).append(row)
        self.seq, self.public_seq = row.seq, row.public_seq
        if row.state:
            self.states[row.caster] = row.state

    def between(self, after, last):
        rows = self.rows[max(after, 0) : max(last, 0)]
        self.read += [row.seq for row in rows]
        return rows

    def by_seq(self, seq):
        return next(iter(self.between(seq - 1, seq)), None)

    def by_id(self, id):
        return self.ids.get(id)

    def followers(self, seq):
        return self.following.get(seq, [])

    def casters(self):
        return [(sheet, self.states[id]) for id, sheet in self.sheets.items()]

    def save_casters(self, states):
        self.states |= states

    def save_sheet(self, caster, sheet):
        self.sheets[caster] = sheet

    def remove_sheet(self, caster):
        del self.sheets[caster]

    def save_table_state(self, state):
        self.table_state = state


class LocalTable:
    def __init__(self, rules_path):
        self.history, self.rules_path, self.now = MemoryHistory(), rules_path, START
        self.aired = []
        """Every event that viewers were sent."""
        self._ids = itertools.count(1)

    async def restart(self):
        self.table = await table_module.Table.load(self.history, RulesFile(self.rules_path))
        self.table.publish = lambda row, frames: self.aired.extend(map(json.loads, frames))
        await refresh_rules(self.table)

    async def ask(self, request=None, /, **fields):
        """The answer as a client would read it."""
        request = codec.decode(json.dumps({"id": f"t{next(self._ids)}"} | (request or {}) | fields).encode())
        assert not isinstance(request, Error), request
        try:
            if isinstance(request, TableQuery):
                answer = await queries.answer(self.table, request)
            else:
                answer = await submit(self.table, request) or self.history.by_id(request.id)
        except RuleError as error:
            return {"type": "error", "code": error.code, "message": str(error), "error": error}
        return json.loads(answer.body if isinstance(answer, Row) else codec.encode(answer))

    async def do(self, request=None, /, **fields):
        answer = await self.ask(request, **fields)
        assert answer["type"] == "entry", answer
        return answer

    async def recap(self, **query):
        return json.loads(codec.encode(await build.answer(self.history, AskRecap(id="q", **query))))

    def snapshot(self):
        return json.loads(codec.encode(self.table.snapshot({})))

    def take_aired(self):
        aired, self.aired = self.aired, []
        return aired

    @contextmanager
    def counting_reads(self):
        """Gives the numbers of the entries that are read meanwhile."""
        self.history.read = []
        yield self.history.read


async def open_local(folder, monkeypatch, name="rules", seed=0):
    local, dice = LocalTable(folder / f"{name}.toml"), random.Random(seed)
    monkeypatch.setattr(booking, "time", SimpleNamespace(time_ns=lambda: local.now * 1_000_000))
    monkeypatch.setattr(table_module, "secrets", SimpleNamespace(randbelow=dice.randrange))
    await local.restart()
    return local
