"""The pre-show check."""

from collections.abc import Iterator

from spellbridge import __version__
from spellbridge.protocol.messages import Checkup, Finding, Presence
from spellbridge.protocol.requests import AskCheckup
from spellbridge.slices import Slices
from spellbridge.table.caster_record import CasterRecord
from spellbridge.table.rules_change import refresh_rules
from spellbridge.table.table import Table
from spellrules import standing
from spellrules.values import counted, number

_NO_OVERLAY = (
    "None is connected. Add the overlay to OBS, or refresh its browser source. If the viewer token was replaced, "
    "OBS needs a new overlay file or address from the console."
)
_ONLY_FEEDS = " A stream tool is reading the feed, but that shows nothing in OBS."


async def checkup(table: Table, presence: Presence, query: AskCheckup) -> Checkup:
    await refresh_rules(table)
    fault = table.rules_fault
    findings = [Finding("rules", "House rules", not fault, fault or "The file is in order.")]
    if query.tabletop:
        findings += _tabletop(presence)
    if not table.casters:
        findings.append(Finding("party", "Party", False, "There are no casters. Pair a tabletop, or add them by hand."))
    slices = Slices()
    for record in list(table.casters.values()):
        findings.append(_sheet(record))
        await slices.pause()
    if table.blank:
        overlays = (False, "They are blanked, so viewers see nothing.")
    elif fault := next((source.fault for source in presence.sources if source.fault), None):
        overlays = (False, f"An overlay needs attention. {fault} Give OBS the file of another design.")
    elif presence.overlays:
        overlays = (True, f"{counted(presence.overlays, 'overlay')} live.")
    else:
        overlays = (False, _NO_OVERLAY + (_ONLY_FEEDS if presence.feeds else ""))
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
        if report.mod_ok is False:
            text = "The Mod script does not answer. Paste it into the game again: it changes with the GM token."
            yield Finding("mod", "Mod script", False, text)
        for index, problem in enumerate(report.problems):
            yield Finding(f"problem:{index}", report.platform or "Tabletop", False, problem)


def _sheet(record: CasterRecord) -> Finding:
    who = standing(record.caster)
    empty = [pool.name for pool in who["pools"] if not pool.max]
    if empty and not who["hidden"]:
        return Finding(f"sheet:{who['id']}", who["name"], False, f"The sheet gives no {empty[0]}. Check its figures.")
    pools = ", ".join(f"{pool.name} {number(pool.value)} of {pool.max}" for pool in who["pools"]) or "No pool"
    return Finding(f"sheet:{who['id']}", who["name"], True, f"{pools}; {'on air' if record.is_shown else 'hidden'}.")
