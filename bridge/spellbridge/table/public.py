"""What viewers and players may know of a caster."""

from msgspec.structs import replace

from spellbridge.protocol.entries import PublicCaster
from spellbridge.table.caster_record import CasterRecord
from spellrules.roster import PublicFigures, Standing, standing
from spellrules.views import Pool


def caster_view(record: CasterRecord | None, true_standing: Standing | None = None) -> PublicCaster | None:
    """None if viewers do not see her. Pass her standing if it is at hand."""
    if record is None or not record.is_shown:
        return None
    known = true_standing if true_standing and "viewers" not in record.unknown else None
    known = known or standing(record.as_known_to("viewers"))
    conditions = [
        f"{status.name} {status.level}" if status.level else status.name
        for status in known["statuses"]
        if status.kind == "condition"
    ]
    name = record.profile.alias or known["name"]
    return PublicCaster(record.public_id, name, known["penalty"], _pools(record, known), tuple(conditions))


def players_standing(record: CasterRecord) -> Standing:
    known = standing(record.as_known_to("players"))
    known["pools"], known["pending"] = _pools(record, known), []
    return known


def full_standing(record: CasterRecord) -> Standing:
    """The truth, with what players know marked in it."""
    truth = standing(record.caster)
    if "players" in record.misled_audiences:
        known = players_standing(record)
        open_ids = {status.id for status in known["statuses"]}
        truth["statuses"] = [replace(status, secret=status.id not in open_ids) for status in truth["statuses"]]
        truth["public"] = PublicFigures(known["penalty"], known["pools"])
    return truth


def _pools(record: CasterRecord, known: Standing) -> list[Pool]:
    """Only pools that the daemon alone counts: a sheet's own figures would show secret casts when it is next read."""
    stock = record.caster.stock
    return [pool for pool in known["pools"] if not stock[pool.id,].on_sheet]
