"""Casters to test with, and a table that plays actions with scripted dice."""

from spellrules import (
    Cast,
    CastQuote,
    Clock,
    Delta,
    Dice,
    HouseRules,
    Scene,
    Sheet,
    castable,
    enlist,
    pass_time,
    standing,
)
from spellrules.resolution import Resolution
from spellrules.roster import restock


def no_more_dice(sides):
    raise AssertionError(f"The rules rolled a d{sides} that the test did not script.")


def spell(id, level, **more):
    return {"id": id, "name": id.title(), "level": level} | more


def mage(*prepared, casting="prepared", book=None, **more):
    """10 mana, 30 hit points, Fortitude +3 and Will +6."""
    spellbook = {"id": "wizard", "casting": casting, "slots": {0: 4, 1: 3, 2: 2, 3: 1}, "prepared": prepared}
    spellbook |= {"prepares_cantrips": True} | (book or {})
    sheet = {"id": "mira", "name": "Mira", "hp": 30, "saves": {"fortitude": 3, "will": 6}, "spellbooks": [spellbook]}
    return sheet | more


def caster_of(class_name, level, score=10, **book):
    """A caster who knows her spells, has this score in Int, and lists no slots."""
    spellbook = {"id": "wizard", "casting": "spontaneous", "class": class_name, "caster_level": level, "ability": "int"}
    return mage(spellbooks=[spellbook | book], abilities={"int": score})


def with_slots(*slots, **more):
    """A caster who knows her spells, and has these slots from level 1 up."""
    return mage(casting="spontaneous", book={"slots": dict(enumerate(slots, 1))}, **more)


def hedge_wizard(**more):
    return {"id": "ilka", "name": "Ilka", "metatholm": {"magic_force": 3, "life_force": 10, "foci": {"body": 4}} | more}


class Table:
    """One caster. `mana` is what she has left of her pool."""

    def __init__(self, sheet, mana=None, **rules):
        self.rules, self.clock, self.caster = HouseRules.from_dict(rules), Clock(), None
        self.put(sheet)
        if mana is not None:
            self.apply(Delta({("mana",): mana - self["mana"]}))

    def __getitem__(self, field):
        return standing(self.caster)[field]

    def put(self, sheet):
        self.caster = enlist(Sheet.from_dict(sheet), self.rules, self.caster)

    def scene(self, dice=()):
        return Scene(self.rules, Dice(no_more_dice, dice), self.clock)

    def apply(self, delta):
        self.caster, self.done = self.caster.after(delta)

    def play(self, action, dice=(), **fields):
        """Every scripted die must be used. Returns the result or the quote."""
        scene = self.scene(dice)
        answer = action.from_dict({"id": "r"} | fields).resolve(self.caster, scene)
        assert "spare" not in (scene.dice.note() or ""), "The rules left a scripted die unrolled."
        return self._take(answer) if isinstance(answer, Resolution) else answer

    def cast(self, spell, dice=(), **fields):
        return self.play(Cast, dice, spell=spell, **fields)

    def quote(self, spell, **fields):
        return self.play(CastQuote, spell=spell, **fields)

    def amend(self, outcome=None, damage=None, dice=()):
        done = self.done
        result = self._take(self.last.result.amended(self.caster, self.scene(dice), outcome, damage, done))
        self.done = done.then(self.done)
        return result

    def undo(self):
        self.apply(self.done.reversed())

    def tick(self, round=0, seconds=0):
        """Returns the names of what ended."""
        before, self.clock = self.clock, Clock(round)
        self.caster, ended = pass_time(self.caster, before, self.clock, seconds)
        return [spell.name for spell in ended]

    def conditions(self):
        return {status.id: status.level for status in self["statuses"] if status.kind == "condition"}

    def castable(self):
        return castable(self.caster, self.scene())

    def offers(self):
        return {offer.name: offer for offer in self.castable().offers}

    def copies(self, id, level):
        return self.caster.left(("prepared", "wizard", id, str(level)))

    def _take(self, resolution):
        self.last, self.lines = resolution, dict(resolution.report.lines)
        self.apply(resolution.delta)
        if resolution.sheet:
            self.caster = restock(self.caster, resolution.sheet, self.rules)
        return resolution.result
