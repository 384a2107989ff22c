"""Going back to a backup."""

import shutil
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from spellbridge.backups import access, contents, reading
from spellbridge.backups.backup import copy_database
from spellbridge.data_folder import DataFolder
from spellbridge.errors import UserError
from spellbridge.files.atomic import put_in_place, scratch_file, when_not_in_use
from spellbridge.journal import tables
from spellbridge.journal.database import check_format, read_only
from spellbridge.progress import Progress, unreported


class Restored(NamedTuple):
    set_aside: Path | None
    """The folder to which the earlier data has moved, if there was any."""
    new_tokens: list[str]
    """The tables that have a new token, so that their tabletop or overlays must be connected again."""


def restore(folder: DataFolder, backup: Path, progress: Progress = unreported) -> Restored:
    copy = reading.check(backup, progress)
    with folder.exclusive(), scratch_file(folder.restore_draft) as draft:
        if copy.is_export and _has_tables(folder):
            raise UserError(
                f"{backup} is the export of one table, and restoring it would set your other tables aside. "
                "Add it to them with `spellbridge table import`."
            )
        with reading.opened(copy, draft.with_name(f"{draft.name}.upgraded"), progress) as source:
            copy_database(source, draft, progress)
            with closing(sqlite3.connect(draft)) as restored, restored:
                restored.execute("PRAGMA journal_mode = MEMORY")
                contents.remove(restored)
                new_tokens = access.carry_over(folder, restored)
                if copy.is_export:
                    # Whoever else has the file could read any tokens in it.
                    for table in copy.rules:
                        tables.replace_tokens(restored, table)
                        new_tokens = [table.name]
        return Restored(_swap_in(folder, draft, copy), new_tokens)


def _has_tables(folder: DataFolder) -> bool:
    with suppress(UserError, sqlite3.Error):
        check_format(folder.journal)
        with closing(read_only(folder.journal)) as journal:
            return bool(tables.all_tables(journal))
    return False


def _swap_in(folder: DataFolder, draft: Path, copy: reading.Copy) -> Path | None:
    """Windows refuses to move what another program has open, so each step is taken back if a later one fails."""
    aside = folder.path / f"before-restore-{time.strftime('%Y-%m-%d-%H%M%S')}-{time.time_ns() // 1000 % 1000:03}"
    # The old write-ahead log must go with its journal, or SQLite would play it into the new one.
    earlier = sorted(folder.path.glob(f"{folder.journal.name}*"))
    had_data = bool(earlier) or any(folder.rules.iterdir())
    with ExitStack() as on_failure:
        if had_data:
            aside.mkdir()
            on_failure.callback(aside.rmdir)
            for path in (*earlier, folder.rules):
                moved = when_not_in_use(partial(path.rename, aside / path.name))
                on_failure.callback(when_not_in_use, partial(moved.rename, path))
        folder.rules.mkdir(exist_ok=True)
        on_failure.callback(shutil.rmtree, folder.rules)
        for table, toml in copy.rules.items():
            if toml is not None:
                folder.rules_file(table).write_bytes(toml)
        put_in_place(draft, folder.journal)
        on_failure.pop_all()
    return aside if had_data else None
