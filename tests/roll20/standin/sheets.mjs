// The few sheet workers that matter, with the quirks that their public sources show.

const number = (sheet, name) => Number.parseInt(sheet.get(name), 10) || 0;
const rows = (sheet, pattern) => sheet.all().flatMap(({ name }) => pattern.exec(name) ?? []);

/** Moves a total by the change in one of its parts. */
function setPart(sheet, part, value, total) {
  if (total) sheet.set(total, number(sheet, total) + value - number(sheet, part));
  sheet.set(part, value);
}

function official(sheet, name, source) {
  if (sheet.get("npc") === "1") return;
  const extra = number(sheet, "hp_condition") + number(sheet, "hp_bonus");
  if (name === "hp" && source === "player") sheet.set("hp_base", number(sheet, "hp") - extra);
  if (!/^(repeating_buff|condition)_/.test(name)) return;
  const has = (condition) => sheet.get(`condition_${condition}`) === "1";
  sheet.set("strength_condition", (has("fatigued") ? -2 : 0) + (has("exhausted") ? -6 : 0));
  sheet.set("saves_condition", has("sickened") ? -2 : 0);
  // Only a target that some row names is reset.
  const totals = new Map();
  for (const row of rows(sheet, /^repeating_buff_-[^_]{19}_(?=mods$)/)) {
    for (const mod of sheet.get(`${row}mods`).split(/[;\n]/)) {
      const [, amount, target] = /^([+-]\d+) to (\w+)$/.exec(mod) ?? [];
      for (const each of target === "saves" ? ["fortitude", "reflex", "will"] : target ? [target] : []) {
        totals.set(each, (totals.get(each) ?? 0) + (sheet.get(`${row}toggle`) === "1" ? Number(amount) : 0));
      }
    }
  }
  for (const [target, total] of totals)
    setPart(sheet, `${target}_bonus`, total, /fortitude|will/.test(target) && target);
  sheet.set("hp", number(sheet, "hp_base") + extra);
}

function community(sheet, name) {
  if (name.startsWith("condition-")) {
    const other = { "condition-Fatigued": "condition-Exhausted", "condition-Exhausted": "condition-Fatigued" }[name];
    if (other && number(sheet, name) && number(sheet, other)) sheet.set(other, "0");
    sheet.set("STR-cond", -2 * (number(sheet, "condition-Fatigued") + number(sheet, "condition-Exhausted")) || 0);
  }
  if (!name.startsWith("repeating_buff2_")) return;
  if (name.endsWith("_macro-text")) sheet.set(name.replace("_macro-text", "_val"), number(sheet, name));
  const bonuses = rows(sheet, /^repeating_buff2_-[^_]{19}_b[1-6](?=_bonus$)/).filter(
    (bonus) => number(sheet, `${bonus}-show`) && number(sheet, `${bonus.slice(0, -2)}enable_toggle`),
  );
  for (const target of ["Fort", "Ref", "Will", "attack", "Check"]) {
    const own = bonuses.filter((bonus) => sheet.get(`${bonus}_bonus`) === target.toLowerCase());
    const total = own.reduce((sum, bonus) => sum + number(sheet, `${bonus}_val`), 0);
    setPart(sheet, `buff_${target}-total`, total, /Fort|Will/.test(target) && target);
  }
}

export const recalculate = (sheet, name, source) => ({ official, community })[sheet.kind]?.(sheet, name, source);

/** An untouched field has no attribute. */
export const defaultOf = (sheet, name) => (sheet.kind === "community" && /casting_type$/.test(name) ? "1" : undefined);
