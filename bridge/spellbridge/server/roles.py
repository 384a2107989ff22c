"""Who may send what. A request, or a field of a player's request, that is not listed here is forbidden."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from msgspec import NODEFAULT, structs

from spellrules import Action, RuleError
from spellrules.system import Player, Request, tag_of


class Role(StrEnum):
    GM = "gm"
    """Holds the table's own token."""
    INVITED_GM = "invited GM"
    PLAYER = "player"
    RELAYED_PLAYER = "relayed player"
    """A player of Foundry or Roll20, for whom the GM's tab sends a request."""
    PRODUCER = "producer"
    VIEWER = "viewer"


@dataclass(frozen=True, slots=True, kw_only=True)
class Sender:
    role: Role
    name: str | None = None
    invite: str | None = None
    casters: frozenset[str] = frozenset()
    granted: frozenset[str] = frozenset()
    """The fields that the GM allows beyond those of the role."""

    @classmethod
    def relayed(cls, player: Player) -> "Sender":
        granted = {"player", "made", *player.granted, *(["late"] if "settle" in player.granted else [])}
        casters = frozenset(player.casters)
        return cls(role=Role.RELAYED_PLAYER, name=player.name, casters=casters, granted=frozenset(granted))


class Forbidden(RuleError):
    def __init__(self, message: str) -> None:
        super().__init__(message, "forbidden")


Permission = Mapping[Role, frozenset[str] | None]
"""The roles that may send a request, each with the fields that it may set. None stands for every field."""

GM_ONLY: Permission = {Role.GM: None}
GMS: Permission = {Role.GM: None, Role.INVITED_GM: None}
PLAYERS = (Role.PLAYER, Role.RELAYED_PLAYER)


def player(fields: str = "", *, relayed: str = "") -> Permission:
    """For GMs, and for players with these fields. The `relayed` fields are a tabletop's own, not the player's."""
    own = frozenset(fields.split())
    return {**GMS, Role.PLAYER: own, Role.RELAYED_PLAYER: own.union(relayed.split())}


def only(role: Role, fields: str = "") -> Permission:
    """For GMs, and for one other role with these fields."""
    return {**GMS, role: frozenset(fields.split())}


_ACTION = "caster secret origin"
_CAST = player(
    f"{_ACTION} spellbook spell metamagic extra discard save situation ability only_plain terms", relayed="use"
)
_FOCUS_CAST = player(f"{_ACTION} spell strength speed trigger terms up_to")

PERMISSIONS: dict[str, Permission] = {
    # Playing. A player acts only for her own casters.
    "quote": _CAST,
    "cast": _CAST,
    "focus_quote": _FOCUS_CAST,
    "focus_cast": _FOCUS_CAST,
    "decide": player(f"{_ACTION} cast pay use_life_force terms"),
    "end_spell": player(f"{_ACTION} spell on_turn"),
    "continue_spell": player(f"{_ACTION} cast name"),
    "use_ability": player(f"{_ACTION} ability situation"),
    "rest": player(f"{_ACTION} length hours"),
    "prepare": player(f"{_ACTION} spellbook prepared"),
    "regain": player(f"{_ACTION} name levels points spellbook ability"),
    "recall": player(f"{_ACTION} spellbook spell ability"),
    # Reading. A player's answers hold only her own casters.
    "castable": player("caster"),
    "state": player("caster"),
    "history": player("before limit"),
    "catch_up": player("after key"),
    "ask_gm": {Role.PLAYER: frozenset({"refused"})},
    # Streaming.
    "blank": only(Role.PRODUCER, "on"),
    "test_alert": only(Role.PRODUCER),
    "presence": only(Role.PRODUCER),
    "public_log": only(Role.PRODUCER),
    **dict.fromkeys(["stream_settings", "set_look", "portrait", "set_sound", "save_design", "delete_design"], GMS),
    # Running the game.
    **dict.fromkeys(["put_caster", "remove_caster", "show_caster", "adjust", "clock", "undo", "amend"], GMS),
    **dict.fromkeys(["set_rules", "choose_tabletop", "recap", "checkup", "tokens", "network", "answer_referral"], GMS),
    **dict.fromkeys(["preview_rules", "read_rules", "write_rules"], GMS),
    **dict.fromkeys(["read_stat_blocks", "class_tables", "class_sheet", "add_spells", "change_level"], GMS),
    **dict.fromkeys(["invite", "change_invite", "invite_link", "revoke"], GMS),
    # These give away the table's own token or write to the GM's disk, and revoking an invitation could not undo that.
    **dict.fromkeys(["approve", "roll20_script", "install_module"], GM_ONLY),
}


def check(sender: Sender, request: Request) -> None:
    """Raise `Forbidden` unless the sender's role may send this type of request with these fields."""
    tag = tag_of(type(request))
    # A new rule system's actions are the GMs' to send, until they are listed for somebody else.
    permission = PERMISSIONS.get(tag) or (GMS if isinstance(request, Action) else {})
    if sender.role not in permission:
        raise Forbidden(_not_for(sender, f"send `{tag}`"))
    allowed = permission[sender.role]
    if allowed is None:
        return
    for name, default in _defaults(type(request)):
        if name not in allowed and name not in sender.granted and getattr(request, name) != default:
            raise Forbidden(_not_for(sender, "enter dice" if name == "dice" else f"set `{name}`"))


def check_type(sender: Sender, tag: str) -> None:
    """For a request that cannot be read: raise `Forbidden` if mending it would not help this sender."""
    if sender.role is Role.VIEWER or (tag in PERMISSIONS and sender.role not in PERMISSIONS[tag]):
        raise Forbidden(_not_for(sender, f"send `{tag}`"))


def _not_for(sender: Sender, what: str) -> str:
    if sender.role is Role.VIEWER:
        return "A viewer may only watch."
    who = {Role.INVITED_GM: "An invited GM", Role.GM: "The GM", Role.PRODUCER: "A producer"}.get(sender.role)
    return f"{who or 'A player'} may not {what}."


@cache
def _defaults(request_type: type[Request]) -> list[tuple[str, object]]:
    return [
        (field.name, field.default if field.default_factory is NODEFAULT else field.default_factory())
        for field in structs.fields(request_type)
        if field.name != "id"
    ]
