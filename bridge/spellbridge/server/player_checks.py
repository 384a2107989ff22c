"""The limits on a player that depend on the table: whose caster it is, what her sheet allows, and when she prepares."""

from spellbridge.server.roles import Forbidden, Role, Sender
from spellbridge.table import queries
from spellbridge.table.table import Table
from spellrules import Action, RuleError, Sheet
from spellrules.system import Request

# It reads the same whether or not somebody else's caster or cast exists, so that it tells nothing.
NOT_YOURS = "That is not one of your casters, or not one of their casts."

# The requests that an item or a feature makes free, and what the sheet must say that it gives.
_GIVEN_BY = {
    "cast": {"free_cast"},
    "quote": {"free_cast"},
    "recall": {"recall"},
    "regain": {"slots", "points", "recall"},
}
# The marks that spare a spell its price or its preparation.
_SPELL_MARKS = ("at_will", "feature")


async def check(table: Table, player: Sender, request: Request) -> None:
    """Raise `Forbidden` if this player may not do this now. Her role allows the request and its fields."""
    tag, caster = str(request.__struct_config__.tag), getattr(request, "caster", None)
    concerned = [] if caster is None else [caster]
    if isinstance(request, Action) and request.follows:
        earlier = table.history.by_id(request.follows)
        concerned.append(earlier.caster if earlier else None)
    if isinstance(request, Action) and not concerned:
        raise RuleError("The request needs a `caster`.", "bad_request")
    if not player.casters.issuperset(concerned):
        raise Forbidden(NOT_YOURS)
    if tag == "recall" and not getattr(request, "ability", None):
        raise Forbidden("A player may recall a spell only with an item or ability that does so.")
    if caster is None:
        return
    # A tabletop builds its requests from the character sheet, whereas a player's own client could claim anything.
    if player.role is Role.PLAYER and tag in _GIVEN_BY:
        _check_against_sheet(table.record_of(caster).caster.sheet, tag, request)
    if tag == "prepare" and not await queries.may_prepare(table, caster):
        raise Forbidden("Spells are prepared before the day's first cast. Take a long rest first, or ask the GM.")


def _check_against_sheet(sheet: Sheet, tag: str, request: Request) -> None:
    ability, spell = getattr(request, "ability", None), getattr(request, "spell", None)
    fitting = [one.id for one in sheet.special_abilities if one.gives in _GIVEN_BY[tag]]
    if (ability or tag == "regain") and ability not in fitting:
        raise Forbidden(f"{sheet.name}'s sheet has no item or ability that does this. Ask the GM.")
    for mark in _SPELL_MARKS:
        if spell and getattr(spell, mark, False):
            known = (one for book in sheet.spellbooks for one in book.spells if one.id == spell.id)
            if not any(getattr(one, mark) and one.level == spell.level for one in known):
                raise Forbidden(f"A player may not set `spell.{mark}` where the sheet does not have it.")
