"""What viewers and players may know of a new entry. It is decided once, when the entry is booked."""

from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.entry_record import AUDIENCES, NO_CHANGE, EntryRecord
from spellbridge.table.table import Table


def new_entry(
    table: Table,
    record: CasterRecord,
    kind: str,
    *,
    secret: bool = False,
    origin: dict[str, str] | None = None,
    follows: tuple[int, EntryRecord] | None = None,
    counts_while_hidden: bool = False,
) -> EntryRecord:
    """An entry that follows another, given with its number, is at least as secret as that one."""
    entry = EntryRecord(kind, record.caster.sheet.id, previous=record.latest, secret=secret, origin=origin)
    if not record.is_shown:
        entry.visibility = "counted" if counts_while_hidden else "secret"
    elif table.blank:
        entry.visibility = "counted"
    if kind != "rest" and record.caster.sheet.hidden and (disguise := record.worn_disguise):
        entry.disguise = disguise.began
    if follows:
        number, earlier = follows
        entry.secret = secret or earlier.secret
        entry.origin = earlier.origin if earlier.secret else origin or earlier.origin
        if entry.visibility != "secret" and earlier.visibility != "told":
            entry.visibility = earlier.visibility
        # Naming a spell that she cast under another name would link the two.
        elif entry.visibility == "told" and number < record.profile.known_since:
            entry.visibility = "counted"
    if entry.secret:
        entry.visibility, entry.known = "secret", dict.fromkeys(AUDIENCES, NO_CHANGE)
    elif entry.visibility == "secret":
        entry.known = {"viewers": NO_CHANGE}
    return entry
