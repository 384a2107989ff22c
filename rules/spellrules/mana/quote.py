"""The cost and the exact odds of a cast, before it is made."""

from collections import Counter

from msgspec import Struct

from spellrules.caster import Caster
from spellrules.classes import figures
from spellrules.classes.hit_points import HP, TEMP_HP
from spellrules.classes.sheet import Save
from spellrules.errors import Option
from spellrules.mana import deficit
from spellrules.mana.plan import CastPlan
from spellrules.mana.spellbook import MANA
from spellrules.resolution import Quote
from spellrules.values import percent, signed


class Chances(Struct, frozen=True):
    """The four outcomes add up to 1. `down` is the chance that backlash leaves 0 hit points or fewer."""

    cast: float
    strained: float
    fizzled: float
    lost: float
    down: float


class SaveChoice(Struct, frozen=True):
    id: str
    name: str
    bonus: int
    chances: Chances


class ManaQuote(Quote, frozen=True, tag="quote"):
    cost: int
    reason: str
    discard: Option | None
    options: tuple[Option, ...]
    mana: int
    mana_after: int
    max_mana: int
    deficit: int
    penalty: int
    spell_penalty: int
    confirm: bool
    dc: int | None
    save: str | None
    chances: Chances
    saves: list[SaveChoice]

    def table(self) -> list[list[str]]:
        saves = [(f"{save.name} {signed(save.bonus)}, DC {self.dc}", save.chances) for save in self.saves]
        return [["Cost", "Mana after", "Save", "Cast", "Strained", "Fizzled", "Lost", "Down"]] + [
            [str(self.cost), str(self.mana_after), save, *map(percent, (c.cast, c.strained, c.fizzled, c.lost, c.down))]
            for save, c in saves or [("none", self.chances)]
        ]


def quote(id: str, caster: Caster, plan: CastPlan) -> ManaQuote:
    keep = plan.hazards.chance_to_keep() if plan.hazards else 1.0
    saves = [_choice(caster, plan, save, keep) for save in deficit.DEFICIT_SAVES if plan.deficit]
    discards, mana = plan.price.discards, caster.left(MANA)
    return ManaQuote(
        id,
        cost=plan.price.cost,
        reason=plan.price.reason,
        discard=discards[0] if len(discards) == 1 else None,
        options=discards if len(discards) > 1 else (),
        mana=mana,
        mana_after=mana - plan.price.cost,
        max_mana=caster.maximum(MANA),
        deficit=plan.deficit,
        penalty=deficit.general_penalty(max(plan.price.cost - mana, 0)),
        spell_penalty=plan.spell_penalty,
        confirm=plan.needs_confirming,
        dc=deficit.save_dc(plan.level) if saves else None,
        save=plan.save if saves else None,
        chances=next((save.chances for save in saves if save.id == plan.save), Chances(keep, 0, 0, 1 - keep, 0)),
        saves=saves,
    )


def _choice(caster: Caster, plan: CastPlan, save: Save, keep: float) -> SaveChoice:
    bonus, dc = deficit.save_bonus(caster, save), deficit.save_dc(plan.level)
    faces = Counter([deficit.save_outcome(die, die + bonus - plan.deficit, dc) for die in range(1, 21)])
    hp = caster.left(HP)
    fatal = deficit.chance_of_backlash(plan.level, hp + caster.left(TEMP_HP)) if hp > 0 else 1.0
    chances = Chances(
        cast=faces["cast"] / 20 * keep,
        strained=faces["strained"] / 20 * keep,
        fizzled=faces["fizzled"] / 20,
        lost=(20 - faces["fizzled"]) / 20 * (1 - keep),
        down=(20 - faces["cast"]) / 20 * fatal,
    )
    return SaveChoice(save, figures.save_name(caster.sheet, save), bonus, chances)
