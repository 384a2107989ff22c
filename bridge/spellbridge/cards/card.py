"""The card of one entry."""

from msgspec import Struct

from spellbridge.cards import markup
from spellrules.errors import Choice, Option
from spellrules.resolution import Line, Report, Roll
from spellrules.roster import Standing


class AmendForm(Struct):
    """What stands, for the dialog that amends it."""

    title: str
    outcome: str
    outcomes: list[Option]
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
    amend: AmendForm | None = None
    private: "Card | None" = None
    """The true card, for the GM and the caster's players, while this one shows only what viewers may know."""


def make_card(
    report: Report, who: Standing | None, *, request_id: str, entry: int | None, outcomes: tuple[str, ...] = ()
) -> Card:
    """`entry` is the number that the GM's buttons act on, and `outcomes` those to which she may amend it."""
    lines, choices = report.lines, []
    if who:
        for status in who["statuses"]:
            if status.kind == "deficit":
                lines = [*lines, (status.name, status.text)]
        for waiting in who["pending"]:
            if waiting.id == request_id:
                lines, choices = [*lines, ("Decide", waiting.question)], waiting.choices
        for spell in who["lasting"]:
            if spell.id == request_id:
                choices = [Choice("End the spell", {"type": "end_spell", "caster": who["id"], "spell": spell.id})]
    html = markup.render(report, lines, who, choices, entry, outcomes)
    audience = "gm" if who and who["hidden"] else "everyone"
    return Card(
        html, audience, report.title, report.subtitle, report.headline, report.tone, lines, report.rolls, choices
    )
