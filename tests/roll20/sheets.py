"""A wizard with 12 mana on each Pathfinder sheet, and the cards that her spell buttons post."""

SPELLS = [("Shield", 1, 4), ("Sleep", 1, 0), ("Blur", 2, 1), ("Web", 2, 1), ("Acid Arrow", 2, 0), ("Light", 0, 1)]
"""Name, level and copies prepared."""
SLOTS = {0: 4, 1: 6, 2: 3}


def row_id(number):
    return f"-Mx{number:A>17}"


class Official:
    kind, hp, temp_hp, will = "official", "hp", "hp_temp", "will"
    buff_totals = tuple(f"{to}_bonus" for to in ("attack", "fortitude", "reflex", "will", "skills", "initiative"))
    unreached, gear, quantity = "ability checks", "gear", "quantity"
    strength_penalty, duration = "strength_condition", "spellduration"
    conditions = {"fatigued": ("condition_fatigued", "1"), "exhausted": ("condition_exhausted", "1")}
    casting_figures = {"class1_level": "3", "caster1_level": "4", "caster1_ability": "intelligence", "intelligence": 16}

    def spell_field(self, number, field="spellname"):
        return f"repeating_spell-{SPELLS[number][1]}_{row_id(number)}_{field}"

    def attributes(self, spells=SPELLS):
        found = {"hp": ["20", "20"], "fortitude": 3, "will": 2, "class1_name": "Wizard", "caster1_flag": "1"}
        found |= {f"caster1_spells_total_level_{level}": count for level, count in SLOTS.items()}
        for number, (name, level, copies) in enumerate(spells):
            row = f"repeating_spell-{level}_{row_id(number)}_"
            found |= {f"{row}spellname": name} | ({f"{row}spellprepared": str(copies)} if copies else {})
        return found

    def card(self, character, name, spell, level):
        fields = {"name": spell, "type": "spell", "showchar": "$[[0]]", "charname": name, "level": level}
        return "&{template:pc}" + template(fields, between="")


class Community:
    kind, hp, temp_hp, will = "community", "HP", "HP-temp", "Will"
    buff_totals = tuple(f"buff_{to}-total" for to in ("attack", "Fort", "Ref", "Will", "Check"))
    unreached, gear, quantity = "concentration", "item", "qty"
    strength_penalty, duration = "STR-cond", "duration"
    conditions = {"fatigued": ("condition-Fatigued", "1"), "exhausted": ("condition-Exhausted", "3")}
    casting_figures = {
        "spellclass-0-level": "3",
        "spellclass-0-level-total": 4,
        "Concentration-0-ability": "INT-mod",
        "INT": "16",
    }

    def spell_field(self, number, field="name"):
        return f"repeating_spells_{row_id(number)}_{field}"

    def attributes(self, spells=SPELLS):
        found = {"PFSheet_Version": "1.82", "HP": ["20", "20"], "Fort": 3, "Will": 2}
        found |= {"spellclass-0-name": "Wizard", "spellclass-0-casting_type": "2"}
        found |= {f"spellclass-0-level-{level}-spells-per-day": [1, count] for level, count in SLOTS.items()}
        for number, (name, level, copies) in enumerate(spells):
            row = f"repeating_spells_{row_id(number)}_"
            found |= {f"{row}name": name, f"{row}spell_level": str(level), f"{row}used": copies}
        return found

    def card(self, character, name, spell, level):
        fields = {"name": spell, "character_name": name, "character_id": character, "Concentration": "$[[0]]"}
        return "&{template:pf_spell} {{subtitle}} " + template(fields)


def template(fields, between=" "):
    return between.join(f"{{{{{name}={value}}}}}" for name, value in fields.items() if value is not None)


SHEETS = {sheet.kind: sheet for sheet in (Official(), Community())}
