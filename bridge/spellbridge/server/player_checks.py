"""The limits on a player that depend on the table: whose caster it is, what her sheet allows, and when she prepares."""

from spellbridge.server.player_sheet import checked_against_sheet
from spellbridge.server.roles import Forbidden, Role, Sender
from spellbridge.table import queries
from spellbridge.table.table import Table
from spellrules import Action, RuleError
from spellrules.system import Request, tag_of

# It reads the same whether or not somebody else's caster or cast exists, so that it tells nothing.
NOT_YOURS = "That is not one of your casters, or not one of their casts."


async def checked(table: Table, player: Sender, request: Request) -> Request:
    """The request as it is to be played. Raises `Forbidden` if this player may not do this now.

    The caller has checked that her role allows the request and its fields.
    """
    tag, caster = tag_of(type(request)), getattr(request, "caster", None)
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
        return request
    if tag == "prepare" and not await queries.may_prepare(table, caster):
        raise Forbidden("Spells are prepared before the day's first cast. Take a long rest first, or ask the GM.")
    # A tabletop builds its requests from the character sheet itself.
    if player.role is Role.PLAYER and isinstance(request, Action):
        return checked_against_sheet(table.record_of(caster).caster, request)
    return request
