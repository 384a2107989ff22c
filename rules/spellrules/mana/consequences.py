"""What a check or a surge brings on the caster: its size, its dice, its amounts and its words."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from spellrules.dice import Dice
from spellrules.mana.conditions import EXHAUSTION, STRAIN, condition_key
from spellrules.points.formula import Values
from spellrules.points.model import Effect
from spellrules.resolution import Report, Roll
from spellrules.values import Key, counted, in_units, signed

MAX_DAMAGE_DICE = 50

Cause = Literal["check", "natural_1", "natural_20", "surge"]
_LABELS = {"check": "Effect", "natural_1": "Natural 1", "natural_20": "Natural 20", "surge": "Surge"}


class Consequence(Struct, frozen=True, omit_defaults=True, kw_only=True):
    source: Cause
    dice: int = 0
    sides: int = 0
    flat: int = 0
    """Damage that is added to the dice."""
    faces: tuple[int, ...] = ()
    points: int = 0
    penalty: int = 0
    exhaustion: int = 0
    condition: str = ""
    lost_spell: bool = False
    table: str = ""
    table_size: int = 0
    table_roll: int = 0
    table_line: str = ""
    text: str = ""

    @property
    def hurts(self) -> bool:
        return bool(self.dice or self.flat)

    @property
    def damage(self) -> int:
        return self.flat + sum(self.faces)

    @property
    def is_only_damage(self) -> bool:
        """Whether it is a check's plain backlash, as most are."""
        lasting = self.exhaustion or self.condition or self.penalty or self.lost_spell
        return self.source != "surge" and not (lasting or self.points or self.text or self.table)

    def with_damage_rolled(self, dice: Dice) -> "Consequence":
        return replace(self, faces=tuple(dice.roll_many(self.dice, self.sides))) if self.dice else self


def sized(source: Cause, effect: Effect, values: Values) -> Consequence:
    """The consequence before any die is rolled."""
    dice = min(effect.damage_dice.amount(values), MAX_DAMAGE_DICE) if effect.damage_dice else 0
    return Consequence(
        source=source,
        dice=dice,
        sides=effect.damage_die if dice else 0,
        flat=effect.damage.amount(values) if effect.damage else 0,
        points=effect.points(values) if effect.points else 0,
        penalty=effect.penalty.amount(values) if effect.penalty else 0,
        exhaustion=effect.exhaustion.amount(values) if effect.exhaustion else 0,
        condition=effect.condition,
        lost_spell=effect.lose_spell,
        table=effect.table.name if effect.table else "",
        text=effect.text,
    )


def rolled(source: Cause, effect: Effect, values: Values, dice: Dice) -> tuple[Consequence, ...]:
    """The damage dice come first, and then the table's die. An effect that does nothing gives no consequence."""
    if effect.is_nothing:
        return ()
    found = sized(source, effect, values).with_damage_rolled(dice)
    if effect.table and (lines := effect.table.lines):
        roll = dice.roll(len(lines)) if len(lines) > 1 else 1
        found = replace(found, table_size=len(lines), table_roll=roll, table_line=lines[roll - 1])
    return (found,)


def total_damage(consequences: tuple[Consequence, ...]) -> tuple[int, list[int]]:
    """The damage of them all, and its dice."""
    damage = 0
    faces: list[int] = []
    for one in consequences:
        damage += one.damage
        faces += one.faces
    return damage, faces


def lingering_amounts(consequences: Iterable[Consequence], lost: Key) -> dict[Key, int]:
    """All that they leave on the caster but damage and points. `lost` is the key of the spell that was cast."""
    amounts: dict[Key, int] = {}
    for one in consequences:
        if one.exhaustion:
            amounts[EXHAUSTION] = amounts.get(EXHAUSTION, 0) - one.exhaustion
        if one.penalty:
            amounts[STRAIN] = amounts.get(STRAIN, 0) - one.penalty
        if one.condition:
            amounts[condition_key(one.condition)] = -1
        if one.lost_spell:
            amounts[lost] = -1
    return amounts


def named_risks(consequences: tuple[Consequence, ...], unit: str) -> dict[str, str]:
    """The id and name of each thing that these consequences do together."""
    risks: dict[str, str] = {}
    for one in consequences:
        if one.source != "check":
            risks[one.source] = _LABELS[one.source]
        if one.hurts:
            risks["damage"] = "Backlash"
        if one.condition:
            risks[f"condition:{one.condition}"] = one.condition.capitalize()
        if one.lost_spell:
            risks["lost_spell"] = "Spell lost until a long rest"
        if one.table:
            risks[f"table:{one.table}"] = f"A roll on the {one.table} table"
    if levels := sum(one.exhaustion for one in consequences):
        risks[f"exhaustion:{levels}"] = f"{counted(levels, 'level')} of exhaustion"
    if penalty := sum(one.penalty for one in consequences):
        risks[f"penalty:{penalty}"] = f"{signed(-penalty)} on d20 rolls"
    if points := sum(one.points for one in consequences):
        risks[f"points:{points}"] = in_units(points, unit, with_sign=True)
    return risks


def alert_words(consequences: tuple[Consequence, ...]) -> tuple[str | None, tuple[str, ...]]:
    """An alert's `surge` and `effects`."""
    surge = next((one.table_line or one.text for one in consequences if one.source == "surge"), None)
    risks = named_risks(consequences, unit="")
    left = [name for id, name in risks.items() if id.startswith(("condition:", "exhaustion:", "penalty:", "lost_"))]
    return surge, (*left, *(one.table_line for one in consequences if one.table_line and one.source != "surge"))


def explain(one: Consequence, report: Report, unit: str, *, damage_note: str = "") -> None:
    if damage := one.damage:
        text = f"{damage} damage"
        if one.faces:
            flat = f" + {one.flat}" if one.flat else ""
            text += f" ({len(one.faces)}d{one.sides}{flat}: {' + '.join(map(str, one.faces))}{flat})"
            report.rolls.append(Roll("Backlash", one.sides, list(one.faces)))
        label = "Backlash" if one.source == "check" else f"{_LABELS[one.source]} backlash"
        report.lines.append((label, text + damage_note))
    if one.is_only_damage:
        return
    parts = [
        one.exhaustion and f"{counted(one.exhaustion, 'level')} of exhaustion",
        one.condition and f"{one.condition.capitalize()} until a long rest",
        one.penalty and f"{signed(-one.penalty)} on every d20 roll until a long rest",
        one.lost_spell and "The spell cannot be cast again until a long rest",
        one.points and in_units(one.points, unit, with_sign=True),
        one.text,
    ]
    if text := "; ".join([str(part) for part in parts if part]):
        report.lines.append((_LABELS[one.source], text))
    if one.table:
        label = f"{one.table[0].upper()}{one.table[1:]} table"
        report.lines.append((label, _table_text(one)))
        if one.table_size > 1:
            report.rolls.append(Roll(label, one.table_size, [one.table_roll]))


def _table_text(one: Consequence) -> str:
    if not one.table_size:
        return "The GM says what happens"
    return f"{one.table_line} ({one.table_roll} on the d{one.table_size})" if one.table_size > 1 else one.table_line
