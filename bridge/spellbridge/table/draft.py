"""An entry before it is booked."""

from msgspec import Struct

from spellbridge.cards.card import Card
from spellbridge.journal.history import Row
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.entry_record import EntryRecord
from spellbridge.table.table import TableState
from spellrules.resolution import Alert, Report, Result
from spellrules.values import Key


class Draft(Struct):
    entry: EntryRecord
    summary: str
    record: CasterRecord | None = None
    """The entry's caster afterwards."""
    report: Report | None = None
    public_report: Report | None = None
    """The report as players may read it, if they have missed a secret entry."""
    card_for_gm: bool = False
    result: Result | None = None
    alert: Alert | None = None
    """Already cut down to what viewers may know."""
    follows: Row | None = None
    replaces: list[Row] | None = None
    """The entries that it undoes or amends."""
    done: dict[Key, int] | None = None
    """The amounts that took effect, which a tabletop must repeat on its sheet."""
    leaves: bool = False
    kept: CasterRecord | None = None
    """For a caster who leaves: what she resumes from, if anything."""
    state: TableState | None = None
    others: list[CasterRecord] | None = None
    """For an entry of the whole table: the casters whom it changes."""
    cards: list[Card] | None = None
    """For an entry of the whole table: cards that not everybody may read."""
