"""A cast in words, for its card."""

from functools import lru_cache

from spellrules.caster import Caster
from spellrules.classes import components
from spellrules.classes.hit_points import TEMP_HP
from spellrules.classes.uses import uses_line
from spellrules.mana.consequences import explain
from spellrules.mana.plan import CastPlan
from spellrules.mana.result import FOR_THE_GM, ManaResult
from spellrules.resolution import HEADLINES, Report, Roll
from spellrules.values import in_units, signed
from spellrules.views import Line


def cast_report(caster: Caster, plan: CastPlan, result: ManaResult, *, waived: bool) -> Report:
    book, spell, rules = plan.book.book, plan.spell, plan.book.rules
    # A spell that is prepared in a higher slot is still a spell of its own level.
    own_level = min(spell.level, known.level) if book.spells and (known := book.known.get(spell.id)) else spell.level
    subtitle = _subtitle(plan.level, own_level, book.title)
    lines = payment_lines(caster, plan, discard_label="Discarded", late=result.settled)
    report = Report(spell.name, subtitle, result.outcome, HEADLINES[result.outcome], lines, [])
    if result.save and plan.check:
        natural = f" (natural {result.save.die})" if result.save.die in (1, 20) else ""
        lines.append((f"{result.save.name} {plan.check.rule.noun}", f"{result.save}{natural}"))
        report.rolls.append(Roll(result.save.name, 20, [result.save.die]))
    if result.consequences or result.checks or result.surge:
        _explain_rolls(report, caster, result, rules.unit)
    if result.works and result.spell_penalty:
        lines.append(spell_rolls_line(caster, result.spell_penalty))
    if not spell.feature and (spell.components or spell.material or spell.action or book.ability):
        _explain_casting(report, caster, plan, own_level)
    if result.settled:
        lines.append(("Settled late", "It was cast while Spellbridge was away, so it stands."))
    elif waived:
        lines += [("Waved through", obstacle) for obstacle in plan.obstacles]
    return report


@lru_cache(maxsize=256)
def _subtitle(level: int, own_level: int, book_title: str) -> str:
    slot = f"Level {level}" if level else "Cantrip"
    return f"{slot} · {book_title}" if level == own_level else f"{slot}, raised from {own_level} · {book_title}"


@lru_cache(maxsize=256)
def _cost_line(cost: int, unit: str, reason: str, extra: int) -> Line:
    why = f"{reason}, and {extra} extra" if extra else reason
    return "Cost", f"{in_units(cost, unit)} ({why})"


def payment_lines(caster: Caster, plan: CastPlan, *, discard_label: str, late: bool = False) -> list[Line]:
    unit, price, lines = plan.book.rules.unit, plan.price, []
    if plan.cost or caster.stock[plan.book.pool].bar:
        lines.append(_cost_line(plan.cost, unit, price.reason, plan.extra))
    if price.discard:
        lines.append((discard_label, price.discard.name))
    if plan.hit_points:
        paid = f"{plan.hit_points}, for the {in_units(plan.missing, unit)} missing"
        lines.append(("Hit points paid", paid + FOR_THE_GM if late else paid))
    if plan.ability:
        lines += uses_line(caster, plan.ability)
    if plan.condition:
        lines.append(("Condition", f"{plan.condition.capitalize()}, while low on {unit}"))
    return lines


def spell_rolls_line(caster: Caster, penalty: int) -> Line:
    rolls = "attack and concentration" if caster.sheet.fifth_edition else "attack, concentration and caster level"
    return "Spell rolls", f"{signed(penalty)} in all on {rolls}"


def _explain_rolls(report: Report, caster: Caster, result: ManaResult, unit: str) -> None:
    """In the order in which they were rolled."""
    note = FOR_THE_GM if result.settled else ""
    for one in result.consequences:
        if one.source != "surge":
            explain(one, report, unit, damage_note=note)
    if result.checks:
        result.checks.explain(report)
    if surge := result.surge:
        verdict = "the magic surges" if surge.surged else "no surge"
        report.lines.append(
            ("Surge roll", f"{surge.die} on the d{surge.sides}, needing {surge.at_most} or less: {verdict}")
        )
        report.rolls.append(Roll("Surge", surge.sides, [surge.die]))
    for one in result.consequences:
        if one.source == "surge":
            explain(one, report, unit, damage_note=note)
    if result.damage and not result.settled and (temporary := caster.left(TEMP_HP)) > 0:
        report.lines.append(("Temporary hit points", f"They take {min(result.damage, temporary)} of the damage"))


def _explain_casting(report: Report, caster: Caster, plan: CastPlan, own_level: int) -> None:
    spell, book = plan.spell, plan.book.book
    if spell.material and spell.needs_material(book.tradition):
        report.lines.append(("Consumed", spell.material))
    if caster.sheet.fifth_edition:
        return
    action = spell.action or "standard"
    provokes = components.provokes(action) and not plan.situation.defensive
    facts = [action.capitalize(), "provokes" if provokes else "does not provoke"]
    if book.ability:
        facts.append(f"save DC {10 + own_level + plan.book.values['mod']}")
    if "verbal" in (spell.components or ()):
        facts.append(f"heard at DC {components.hearing_dc(plan.situation)}")
    report.lines.append(("Casting", "; ".join(facts)))
