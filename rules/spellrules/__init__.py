"""House magic rules, with no clock or randomness of their own, and no I/O but reading their own presets.

Make a `Sheet` a `Caster` with `enlist`, resolve an `Action` against her, and apply the `Delta` with `Caster.after`.
"""

from spellrules.caster import Caster, Delta
from spellrules.classes.abilities import UseAbility
from spellrules.dice import Dice
from spellrules.errors import Question, Refusal, RuleError
from spellrules.house_rules import HouseRules
from spellrules.mana.cast import Cast, CastQuote
from spellrules.mana.prepare import Prepare
from spellrules.mana.regain import Recall, Regain
from spellrules.mana.running import ContinueSpell
from spellrules.metatholm.cast import FocusCast
from spellrules.metatholm.decide import Decide
from spellrules.metatholm.quote import FocusQuote
from spellrules.ongoing import Clock
from spellrules.points.layers import presets
from spellrules.preview import preview
from spellrules.resolution import Quote, Resolution
from spellrules.roster import castable, check_typed, enlist, figures, restock, standing
from spellrules.rule_fields import rule_fields
from spellrules.scene import Scene
from spellrules.shared_actions import Adjust, EndSpell, Rest
from spellrules.sheet import Sheet
from spellrules.system import Action
from spellrules.timing import pass_time

__all__ = [
    "Action",
    "Adjust",
    "Cast",
    "CastQuote",
    "Caster",
    "Clock",
    "ContinueSpell",
    "Decide",
    "Delta",
    "Dice",
    "EndSpell",
    "FocusCast",
    "FocusQuote",
    "HouseRules",
    "Prepare",
    "Question",
    "Quote",
    "Recall",
    "Refusal",
    "Regain",
    "Resolution",
    "Rest",
    "RuleError",
    "Scene",
    "Sheet",
    "UseAbility",
    "castable",
    "check_typed",
    "enlist",
    "figures",
    "pass_time",
    "presets",
    "preview",
    "restock",
    "rule_fields",
    "standing",
]
