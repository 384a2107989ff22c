"""Runs `spellbridge` with a toy rule system registered: each caster has three runes a day, and a carving uses one."""

from spellrules import registry, roster
from spellrules.caster import Delta, Stock
from spellrules.resolution import Alert, Report, Resolution, Result
from spellrules.system import Action, System

RUNES = ("runes",)


class Carved(Result, frozen=True, tag="carved"):
    pass


class Carve(Action, frozen=True, tag="carve"):
    rune: str

    def resolve(self, caster, scene):
        report = Report(self.rune, "Rune", "cast", "It glows", [("Cost", "One rune")])
        return Resolution(Delta({RUNES: -1}), report, Carved("cast", True), Alert(self.rune, "cast", report.headline))


class Runes(System):
    actions = (Carve,)
    results = (Carved,)

    def plays(self, sheet):
        return True

    def stock(self, sheet, rules):
        yield RUNES, Stock("Runes", 3, 3, daily=True, bar=True)


if __name__ == "__main__":
    registry.SYSTEMS = roster.SYSTEMS = (*registry.SYSTEMS, Runes())
    from spellbridge.cli.main import main

    main()
