"""Runs `spellbridge` on a disk that does what a file says: `python flaky_disk.py ORDERS serve ...`.

`stall` holds up each commit for as long as the file says so. `lose` fails the next commit, and `keep` reports that it
failed although it did not. The file then reads `stalled`, or is empty.
"""

import sqlite3
import sys
import time
from functools import partial
from pathlib import Path

from spellbridge.cli.main import main


class FlakyConnection(sqlite3.Connection):
    def execute(self, statement, *values):
        return self.commit() if statement == "COMMIT" else super().execute(statement, *values)

    def commit(self):
        # Slow enough that commits leave the event loop, as they do on most real disks.
        time.sleep(0.002)
        if ORDERS.read_text() == "stall":
            ORDERS.write_text("stalled")
        while (order := ORDERS.read_text()) == "stalled":
            time.sleep(0.002)
        if order != "lose":
            super().commit()
        if order in ("lose", "keep"):
            ORDERS.write_text("")
            raise sqlite3.OperationalError("disk I/O error")


if __name__ == "__main__":
    ORDERS = Path(sys.argv.pop(1))
    sqlite3.connect = partial(sqlite3.connect, factory=FlakyConnection)
    main()
