"""The pre-show check."""

from collections.abc import Iterator

from spellbridge import __version__
from spellbridge.protocol.messages import Checkup, Finding, Presence
from spellbridge.protocol.requests import AskCheckup
from spellbridge.server.room import Room
from spellbridge.table.caster_record import CasterRecord
from spellrules import standing
from spellrules.values import counted


def checkup(room: Room, query: AskCheckup) -> Checkup:
    table, presence = room.table, room.presence()
    fault = table.rules_fault
    findings = [Finding("rules", "House rules", not fault, fault or "The file is in order.")]
    if query.tabletop:
        findings += _tabletop(presence)
    if not table.casters:
        findings.append(Finding("party", "Party", False, "There are no casters. Pair a tabletop, or add them by hand."))
    findings += map(_sheet, table.casters.values())
    if table.blank:
        overlays = (False, "They are blanked, so viewers see nothing.")
    elif presence.overlays:
        overlays = (True, f"{counted(presence.overlays, 'overlay')} live.")
    else:
        overlays = (False, "None is connected. Add the overlay to OBS, or refresh its browser source.")
    return Checkup(query.id, [*findings, Finding("overlays", "Overlays", *overlays)])


def _tabletop(presence: Presence) -> Iterator[Finding]:
    acting = next((tabletop for tabletop in presence.tabletops if tabletop.acting), None)
    if acting is None:
        yield Finding("pairing", "Pairing", False, "No tabletop is connected. Open your game as the GM, and pair it.")
        return
    yield Finding("pairing", "Pairing", True, "A GM's tab is connected and acting.")
    if report := acting.report:
        game = f"{report.platform} {report.platform_version}, {report.system} {report.system_version}"
        if report.version == __version__:
            yield Finding("versions", "Versions", True, f"{game}, Spellbridge {__version__}.")
        else:
            text = f"Your game has Spellbridge {report.version} and this is {__version__}. Install it there again."
            yield Finding("versions", "Versions", False, text)
        for index, problem in enumerate(report.problems):
            yield Finding(f"problem:{index}", report.platform or "Tabletop", False, problem)


def _sheet(seat: CasterRecord) -> Finding:
    who = standing(seat.caster)
    empty = [pool.name for pool in who["pools"] if not pool.max]
    if empty and not who["hidden"]:
        return Finding(f"sheet:{who['id']}", who["name"], False, f"The sheet gives no {empty[0]}. Check its figures.")
    pools = ", ".join(f"{pool.name} {pool.value} of {pool.max}" for pool in who["pools"]) or "No pool"
    return Finding(f"sheet:{who['id']}", who["name"], True, f"{pools}; {'on air' if seat.is_shown else 'hidden'}.")
