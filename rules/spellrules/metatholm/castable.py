"""A Metatholm caster's spells, and the forms for casting them."""

from msgspec import to_builtins

from spellrules.caster import Caster
from spellrules.errors import RuleError
from spellrules.metatholm.foci import focus_dice
from spellrules.metatholm.sheet import MAX_STRENGTH, FocusSpell, MetatholmSheet
from spellrules.offers import SECRET, Castable, Field, FieldOption, Offer, dice_field
from spellrules.scene import Scene
from spellrules.values import id_from

_SPEEDS = (FieldOption("snap", "Snap (−1 die)"), FieldOption("normal", "Normal"), FieldOption("slow", "Slow (+1 die)"))


def castable(caster: Caster, own: MetatholmSheet, scene: Scene) -> Castable:
    request: dict[str, object] = {"type": "focus_cast", "caster": caster.sheet.id}
    offers: dict[str, Offer] = {}
    for spell in own.spells:
        id = f"focus/{spell.id or id_from(spell.name)}/{spell.focus.casefold()}/{spell.level}"
        note, available = _note(caster, spell, scene)
        offers[id] = Offer(
            id=id,
            name=spell.name,
            group="Metatholm",
            note=note,
            available=available,
            request=request | {"spell": to_builtins(spell)},
            quote="focus_quote",
            form="focus",
        )
    another = Offer(
        id="focus",
        name="Another spell",
        group="Metatholm",
        request=request,
        quote="focus_quote",
        form="focus_open",
        open=True,
    )
    effort = _effort_fields(in_combat=scene.clock.round > 0)
    forms = {"focus": effort, "focus_open": _spell_fields(own) + effort}
    return Castable(offers=[*offers.values(), another], forms=forms)


def _note(caster: Caster, spell: FocusSpell, scene: Scene) -> tuple[str, bool]:
    try:
        return f"{spell.focus.title()} {spell.level}, {focus_dice(caster, spell, scene.rules)}d10", True
    except RuleError as error:
        return str(error), False


def _spell_fields(own: MetatholmSheet) -> list[Field]:
    foci = tuple(FieldOption(focus, f"{focus.title()} (rank {rank})") for focus, rank in own.foci.items())
    return [
        Field(("spell", "name"), "Spell's name", "text", required=True),
        Field(("spell", "focus"), "Focus", "choice", foci, default=foci[0].value if foci else None, required=True),
        Field(("spell", "level"), "Level", "number", min=0, max=50, required=True),
        *(
            Field(("spell", "duration", unit), f"Lasts, in {unit}", "number", min=0, advanced=True)
            for unit in ("rounds", "hours", "days")
        ),
        Field(("spell", "improves"), "Strength improves", "text", advanced=True),
    ]


def _effort_fields(*, in_combat: bool) -> list[Field]:
    return [
        Field(("strength",), "Strength", "number", default=1, min=1, max=MAX_STRENGTH, required=True),
        Field(("speed",), "Speed", "choice", _SPEEDS, default="normal" if in_combat else "slow", required=True),
        Field(("trigger",), "Ends when", "text", help="For example: an ally comes near.", advanced=True),
        dice_field("Give the caster's dice first, then the opposing dice, and after each 10 its extra roll."),
        SECRET,
    ]
