"""The Metatholm system."""

from collections.abc import Iterator

from spellrules.caster import Caster, Stock
from spellrules.errors import Choice, require_unique
from spellrules.house_rules import HouseRules
from spellrules.metatholm import decide
from spellrules.metatholm.cast import FocusCast
from spellrules.metatholm.castable import castable
from spellrules.metatholm.decide import Decide
from spellrules.metatholm.foci import require_focus
from spellrules.metatholm.quote import FocusQuote, OddsTable
from spellrules.metatholm.result import FocusResult
from spellrules.metatholm.sheet import LIFE_FORCE, MAGIC_POWER
from spellrules.offers import Castable
from spellrules.ongoing import Pending
from spellrules.scene import Scene
from spellrules.sheet import Sheet
from spellrules.system import System
from spellrules.values import Key
from spellrules.views import Line


class Metatholm(System):
    actions = (FocusCast, FocusQuote, Decide)
    results = (FocusResult,)
    quotes = (OddsTable,)

    def plays(self, sheet: Sheet) -> bool:
        return sheet.metatholm is not None

    def check(self, sheet: Sheet, rules: HouseRules) -> None:
        if own := sheet.metatholm:
            require_unique("foci", map(str.casefold, own.foci))
            for focus in (*own.foci, *(spell.focus for spell in own.spells)):
                require_focus(focus, rules)

    def stock(self, sheet: Sheet, rules: HouseRules) -> Iterator[tuple[Key, Stock]]:
        if own := sheet.metatholm:
            yield MAGIC_POWER, Stock("Magic Power", own.magic_force, own.magic_force, daily=True, bar=True)
            yield LIFE_FORCE, Stock("Life Force", own.life_force, own.max_life_force, on_sheet=True, bar=True)

    def figures(self, caster: Caster) -> Iterator[Line]:
        if own := caster.sheet.metatholm:
            yield "Magic Power", f"{own.magic_force} (the Magic Force skill)"
            yield "Life Force", str(caster.maximum(LIFE_FORCE))
            for focus, rank in own.foci.items():
                yield f"{focus.title()} focus", f"{rank} (spells up to level {rank - 1})" if rank else "0 (no spells)"

    def castable(self, caster: Caster, scene: Scene) -> Castable:
        return castable(caster, own, scene) if (own := caster.sheet.metatholm) else Castable()

    def ask(self, caster: Caster, pending: Pending) -> tuple[str, list[Choice]]:
        return decide.ask(caster, pending)
