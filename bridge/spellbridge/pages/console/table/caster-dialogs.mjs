/** The GM's bookkeeping for one caster. */

import { check, group, number, select, text } from "/js-shim/core/forms/fields.mjs";
import { facts, h, hint, named, row } from "/pages/shared/elements.mjs";
import { openAddSpells } from "../add-caster/add-spells-dialog.mjs";
import { levelDownButton } from "../add-caster/level-up.mjs";
import { act } from "../parts/act.mjs";
import { closingButton, confirmDialog, openDialog } from "../parts/dialog.mjs";
import { requestDialog } from "../parts/request-dialog.mjs";
import { openCopy, openSheet } from "./sheet-dialog.mjs";

/** @import { CasterState, StockLeft } from "/js-shim/core/protocol" */

const HEALTH = [
  { id: "hp", name: "Hit points" },
  { id: "temp_hp", name: "Temporary hit points" },
];

/** @param {CasterState} caster */
export function openAdjust({ standing }) {
  const health = standing.hp == null ? [] : HEALTH;
  const form = group({
    resource: select("What", [...standing.pools, ...health]),
    way: select("Change", [
      { id: "give", name: "Give" },
      { id: "take", name: "Take away" },
      { id: "set", name: "Set to" },
    ]),
    amount: number("Amount", { required: true, autofocus: true }),
    reason: text("Reason", { wide: true }),
    secret: check("Secret: viewers see nothing", { wide: true }),
  })();
  requestDialog({
    title: `Adjust ${standing.name}`,
    verb: "Adjust",
    body: [form.node],
    request() {
      const { way, amount, ...rest } = form.read();
      const change = way === "set" ? { set: amount } : { grant: way === "take" ? -amount : amount };
      return { type: "adjust", caster: standing.id, ...change, ...rest };
    },
  });
}

/** @param {CasterState} caster */
function openShow({ standing, shown, alias }) {
  const form = group({
    shown: check("Viewers see this caster", { wide: true }),
    alias: text("Alias", { wide: true, help: "Viewers see this name instead. Clear it to reveal the real one." }),
  })({ shown, alias });
  const stranger =
    "Under a new alias she is a stranger to viewers, with full bars. An overlay that shows her alone goes empty " +
    "until you take the alias off, or choose her again on the Stream page.";
  requestDialog({
    title: `${standing.name} on air`,
    verb: "Save",
    body: [form.node, hint(stranger)],
    request: () => ({ type: "show_caster", caster: standing.id, ...form.read() }),
  });
}

/** @param {CasterState} caster */
function openRemove({ standing: { id, name } }) {
  const warning = "The sheet, spending and lasting spells are removed. The log keeps what has happened.";
  confirmDialog(`Remove ${name}?`, warning, "Remove", () => act({ type: "remove_caster", caster: id }));
}

/** A surge's counter and the pattern for lost spells are the rules' own bookkeeping. @param {StockLeft} item */
const isListed = ({ resource, path }) => path.length > 0 && resource !== "counters" && !path.includes("*");

/** @param {string} caster @param {StockLeft} item */
function stockRow(caster, { resource, path, name, left, full }) {
  const [spellbook, id, level] = path;
  const isSpell = resource === "prepared";
  const [label, request] = isSpell
    ? ["Recall", { type: "recall", caster, spellbook, spell: { id, name, level: Number(level) } }]
    : ["Give one back", { type: "adjust", caster, resource, path, grant: 1 }];
  const attributes = { class: "small", "aria-label": `${label} ${name}` };
  return h(
    "tr",
    {},
    h("td", {}, named(name), isSpell && ` (level ${level})`),
    h("td", {}, `${left} of ${full}`),
    h("td", {}, (isSpell || left < full) && closingButton(label, () => act(request), attributes)),
  );
}

/** @param {CasterState} caster */
export function openDetails(caster) {
  const { standing, figures, stock, alias, shown } = caster;
  const rows = stock.filter(isListed).map((item) => stockRow(standing.id, item));
  const reveal = () => act({ type: "show_caster", caster: standing.id, shown: true });
  const body = [
    row(
      closingButton("Edit sheet", () => openSheet(standing.id)),
      Boolean(caster.sheet.spellbooks?.length) && closingButton("Add spells", () => openAddSpells(caster)),
      levelDownButton(caster.sheet),
      closingButton("Copy", () => openCopy(caster)),
      closingButton("Alias or hide", () => openShow(caster)),
      (alias || !shown) && closingButton("Reveal to viewers", reveal),
    ),
    facts(figures),
    h("table", { class: "stock" }, rows),
    stock.some(({ resource }) => resource === "prepared") && hint("Recall gives back a spent copy and its price."),
  ];
  const remove = closingButton("Remove", () => openRemove(caster), { class: "danger aside" });
  openDialog({ title: standing.name, body, footer: [row(remove, closingButton("Close"))] });
}
