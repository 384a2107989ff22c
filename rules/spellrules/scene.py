"""What an action may depend on besides its caster."""

from msgspec import Struct

from spellrules.dice import Dice
from spellrules.house_rules import HouseRules
from spellrules.ongoing import Clock


class Scene(Struct):
    rules: HouseRules
    dice: Dice
    clock: Clock = Clock()
