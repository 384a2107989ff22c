"""The writer and a table's history, with no daemon around them."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError
from spellbridge.journal import history as history_module
from spellbridge.journal import writer as writer_module
from spellbridge.journal.history import History, Row
from spellbridge.journal.writer import Writer


@pytest.fixture
def path(tmp_path):
    DataFolder(tmp_path).ensure_table()
    return tmp_path / "journal.sqlite3"


def row(seq, id=None):
    follows, state = 1 if seq % 4 == 0 else None, b"state %d" % seq
    return Row(1, seq, id or f"id-{seq}", follows, 0, seq, f"caster-{seq % 3}", state, b"record", None, b"body")


async def test_reads_agree_whether_entries_are_waiting_committed_or_indexed(path, monkeypatch):
    monkeypatch.setattr(writer_module, "MAX_UNINDEXED_ENTRIES", 5)
    monkeypatch.setattr(history_module, "SLICE_ROWS", 4)
    rows = []

    async def check(history):
        assert [each async for page in history.pages(0, 99) for each in page] == history.between(-5, 99) == rows
        assert [history.by_seq(each.seq) for each in rows] == [history.by_id(each.id) for each in rows] == rows
        assert (history.by_seq(0), history.by_seq(len(rows) + 1), history.by_id("new")) == (None, None, None)
        assert history.followers(1) == [each for each in rows if each.follows]

    with closing(Writer(path, pytest.fail)) as writer:
        history = History(writer, 1)
        for seq in range(1, 14):
            rows.append(row(seq))
            history.append(rows[-1])
            history.save_sheet(rows[-1].caster, b"sheet")
            await check(history)
            await writer.finish()
            await check(history)
            await check(loaded := History(writer, 1))
            states = [state for _, state in loaded.casters()]
            assert sorted(states) == sorted(each.state for each in rows[-3:])


async def test_a_second_writer_that_got_past_the_lock_cannot_use_a_number_twice(path):
    faults = []
    with closing(Writer(path, faults.append)) as first, closing(Writer(path, pytest.fail)) as second:
        ours, theirs = History(first, 1), History(second, 1)
        theirs.append(row(1, "theirs"))
        await second.finish()
        ours.append(row(1, "ours"))
        ours.when_saved(pytest.fail, "It was answered.")
        await first.finish()
        assert len(faults) == 1
        with pytest.raises(UserError):
            ours.append(row(2, "from before the failure"))
        ours = History(first, 1)
        ours.append(row(ours.seq + 1, "ours"))
        await first.finish()
        assert [(each.seq, each.id) for each in History(first, 1).between(0, 9)] == [(1, "theirs"), (2, "ours")]


async def test_a_commit_waits_for_another_programs_lock_without_blocking_the_loop(path):
    with closing(Writer(path, pytest.fail)) as writer, closing(sqlite3.connect(path)) as other:
        history, saved = History(writer, 1), asyncio.Event()
        other.execute("BEGIN IMMEDIATE")
        history.append(row(1))
        history.when_saved(saved.set)
        for _ in range(5):
            await writer.wait_for_commit()
        assert not saved.is_set()
        other.rollback()
        await saved.wait()
