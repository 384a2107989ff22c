"""Refusals that players pass to the GM.

Allowing one books nothing. It lets that player past that one refusal once, so she still sees the price and agrees to
it. Referrals are kept in memory: after a restart she asks again.
"""

import secrets
import time
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from spellbridge.errors import UserError
from spellbridge.protocol.invitations import ReferralShown, ReferralState
from spellbridge.table.table import Table
from spellrules import Action, Cast, Caster
from spellrules.mana.plan import plan_cast

REFERRAL_SECONDS = 600
# A declined referral is kept only so that a player whose phone was locked still reads it.
DECLINED_SECONDS = 120
REFUSALS_REMEMBERED = 20

# What a player chooses after the quote, or what differs between a quote and its cast.
_CHOICES = {"type", "id", "terms", "discard", "save", "dice", "only_plain", "secret", "origin"}
_CHOICES |= {"strength", "speed", "trigger", "up_to"}


@dataclass(frozen=True)
class Refused:
    """What was asked for, and why it was refused. A quote and its cast give equal values."""

    fields: dict[str, Any]
    reason: str

    @classmethod
    def of(cls, action: Action, caster: Caster, reason: str) -> "Refused":
        # The rules refuse a cast for its first obstacle, but waving it through passes them all, so the GM reads all.
        if isinstance(action, Cast):
            reason = " ".join(plan_cast(action, caster, lenient=True).obstacles)
        return cls({name: value for name, value in msgspec.to_builtins(action).items() if name not in _CHOICES}, reason)


@dataclass
class _Referral:
    refused: Refused
    shown: ReferralShown
    ends: float
    state: Literal["waiting", "allowed", "declined"] = "waiting"


class Referrals:
    """Each invitation has at most one referral, and asking again replaces it."""

    def __init__(self) -> None:
        self._refusals: dict[str, dict[str, Refused]] = {}
        self._referrals: dict[str, _Referral] = {}

    def remember(self, invite: str, request_id: str, refused: Refused) -> None:
        recent = self._refusals.setdefault(invite, {})
        recent[request_id] = refused
        if len(recent) > REFUSALS_REMEMBERED:
            del recent[next(iter(recent))]

    def refer(self, table: Table, *, invite: str, player: str, request_id: str) -> None:
        refused = self._refusals.get(invite, {}).get(request_id)
        if refused is None:
            raise UserError("That refusal is no longer known. Try the same thing again, and then ask the GM.")
        caster, what = _describe(table, refused.fields)
        shown = ReferralShown(secrets.token_hex(8), player=player, caster=caster, what=what, reason=refused.reason)
        self._referrals[invite] = _Referral(refused, shown, ends=time.monotonic() + REFERRAL_SECONDS)

    def answer(self, id: str, *, allow: bool) -> str:
        """Returns the invitation of the player who asked."""
        for invite, referral in self._referrals.items():
            if referral.shown.referral == id and referral.state == "waiting":
                referral.state = "allowed" if allow else "declined"
                referral.ends = time.monotonic() + (REFERRAL_SECONDS if allow else DECLINED_SECONDS)
                return invite
        raise UserError("That question has been answered or withdrawn.")

    def allows(self, invite: str, refused: Refused) -> bool:
        referral = self._referrals.get(invite)
        return referral is not None and referral.state == "allowed" and referral.refused == refused

    def drop(self, invite: str) -> None:
        self._referrals.pop(invite, None)

    def lapsed(self) -> list[str]:
        return [invite for invite, referral in self._referrals.items() if time.monotonic() > referral.ends]

    def waiting(self) -> list[ReferralShown]:
        return [referral.shown for referral in self._referrals.values() if referral.state == "waiting"]

    def state(self, invite: str) -> ReferralState:
        referral = self._referrals.get(invite)
        return ReferralState(referral.state, referral.shown.what) if referral else ReferralState("none")


def _describe(table: Table, fields: dict[str, Any]) -> tuple[str, str]:
    """The names of the caster and of what she tried."""
    record = table.casters.get(fields.get("caster", ""))
    if record is None:
        return "A caster", "an action"
    caster, spell = record.caster, fields.get("spell")
    if isinstance(spell, dict):
        return caster.sheet.name, spell["name"]
    names = {ability.id: ability.name for ability in caster.sheet.special_abilities}
    names |= {lasting.id: f"ending {lasting.name}" for lasting in caster.ongoing}
    return caster.sheet.name, names.get(fields.get("ability") or spell or "", "an action")
