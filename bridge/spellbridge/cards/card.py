"""The card of one entry."""

from functools import cache

from msgspec import Struct

from spellbridge.cards import markup
from spellrules.errors import Choice, Option
from spellrules.resolution import HEADLINES, Report, Result, Roll
from spellrules.roster import Standing
from spellrules.views import Line


class AmendForm(Struct):
    """What stands, for the dialog that amends it."""

    title: str
    outcome: str
    outcomes: tuple[Option, ...]
    damage: int | None


class Card(Struct, tag="card", omit_defaults=True):
    """`html` is ready to insert. Every other field is plain text, for clients that draw their own."""

    html: str
    audience: str
    title: str
    subtitle: str
    headline: str
    tone: str
    lines: list[Line]
    rolls: list[Roll]
    choices: list[Choice]
    entry: int | None = None
    caster: str | None = None
    for_owners: bool = False
    """Her players may read it too. The audience stays `gm`, which a client that ignores this field keeps private."""
    amend: AmendForm | None = None
    private: "Card | None" = None
    """The true card, for the GM and the caster's players, while this one shows only what players may know."""


def make_card(
    report: Report,
    who: Standing | None,
    *,
    entry: int,
    cast_id: str | None = None,
    undoable: bool = False,
    result: Result | None = None,
) -> Card:
    """The card offers the choices that the cast with `cast_id` leaves open, and amending if there is a `result`."""
    lines, choices, amend = report.lines, [], None
    if who:
        for status in who["statuses"]:
            if status.kind not in ("lasting", "slow"):
                lines = [*lines, (status.name, status.text)]
        for waiting in who["pending"]:
            if waiting.id == cast_id:
                lines, choices = [*lines, ("Decide", waiting.question)], waiting.choices
        for spell in who["lasting"]:
            if spell.id == cast_id:
                choices = [Choice("End the spell", {"type": "end_spell", "caster": who["id"], "spell": spell.id})]
        if result and result.OUTCOMES:
            outcomes = _options(result.OUTCOMES)
            amend = AmendForm(
                f"{who['name']}: {report.title}", result.outcome, outcomes, getattr(result, "damage", None)
            )
    buttons = markup.gm_buttons(entry, undoable=undoable, outcomes=result.OUTCOMES if result else ())
    return Card(
        html=markup.render(report, lines, who, choices, buttons),
        audience="gm" if who and who["hidden"] else "everyone",
        title=report.title,
        subtitle=report.subtitle,
        headline=report.headline,
        tone=report.tone,
        lines=lines,
        rolls=report.rolls,
        choices=choices,
        entry=entry,
        caster=who["id"] if who else None,
        amend=amend,
    )


@cache
def _options(outcomes: tuple[str, ...]) -> tuple[Option, ...]:
    return tuple(Option(id, HEADLINES.get(id, id)) for id in outcomes)
