"""Runs `spellbridge` with a toy rule system registered: each caster has three runes a day, and a carving uses one."""

from spellrules import registry
from spellrules.caster import Delta, Stock
from spellrules.resolution import Alert, Quote, Report, Resolution, Result
from spellrules.system import Action, System
from spellrules.views import QuoteView, pool_of

RUNES = ("runes",)


class Carved(Result, frozen=True, tag="carved"):
    pass


class Carve(Action, frozen=True, tag="carve"):
    rune: str

    def resolve(self, caster, scene):
        report = Report(self.rune, "Rune", "cast", "It glows", [("Cost", "One rune")])
        return Resolution(Delta({RUNES: -1}), report, Carved("cast", True), Alert(self.rune, "cast", report.headline))


class CarveQuote(Carve, frozen=True, tag="carve_quote"):
    def resolve(self, caster, scene):
        return Quote(self.id, view=QuoteView(self.rune, [("Cost", "One rune")], [pool_of(caster, RUNES, -1)]))


class Runes(System):
    actions = (Carve, CarveQuote)
    results = (Carved,)

    def plays(self, sheet):
        return True

    def stock(self, sheet, rules):
        yield RUNES, Stock("Runes", 3, 3, daily=True, bar=True)


if __name__ == "__main__":
    registry.SYSTEMS.append(Runes())
    from spellbridge.cli.main import main
    from spellbridge.server import roles

    roles.PERMISSIONS |= dict.fromkeys(["carve", "carve_quote"], roles.player("caster secret origin rune"))
    main()
