// The form in which an actor's magic is typed.
/** @import { Editor } from "../../../core/forms/fields.mjs" */
/** @import { TypedSheet } from "./sheet.mjs" */
import { button, h } from "../../../core/forms/dom.mjs";
import { explain } from "../../../core/forms/faults.mjs";
import { group, select, slot } from "../../../core/forms/fields.mjs";
import { hitPoints, lifeForce, sheetForm } from "../../../core/forms/sheet-form.mjs";
import { nameOf } from "../../casters.mjs";
import { flag, inform, MODULE, t, untyped } from "../../foundry.mjs";
import { isPaired } from "../../pairing.mjs";
import { inquire } from "../../relay.mjs";
import { FormWindow } from "./form-window.mjs";
import { isCaster, saving, sheetOf } from "./sheet.mjs";

/** The paths of stored numbers. A derived one could not be written. @param {object} data @returns {[string, number][]} */
const numbersIn = (data, prefix = "") =>
  Object.entries(data).flatMap(([key, value]) => {
    if (typeof value === "number") return ["min", "max"].includes(key) ? [] : [[prefix + key, value]];
    return value && typeof value === "object" && !Array.isArray(value) ? numbersIn(value, `${prefix}${key}.`) : [];
  });

/**
 * Where a figure is kept: at a path on the system's sheet, or typed into `fields`.
 * @param {ActorDoc} actor @param {string} label @param {string} field @param {Record<string, Editor>} fields
 * @returns {Editor}
 */
const keptAt = (actor, label, field, fields) => (holder) => {
  const key = `${field}_at`;
  const places = numbersIn(actor._source.system).map(([id, value]) => ({ id, name: `Sheet: ${id} (now ${value})` }));
  const bar = untyped(game.system).primaryTokenAttribute;
  const usual = places.find(({ id }) => id === bar || id === `${bar}.value`)?.id;
  const place = select(label, [...places, { id: "", name: "This form" }], { wide: true })(
    holder ? (holder[key] ?? "") : (usual ?? ""),
  );
  const typed = slot();
  const show = () => typed.set(place.read() ? undefined : group(fields)(holder));
  place.node.addEventListener("input", show);
  show();
  function read() {
    const figures = typed.read() ?? {};
    return { [key]: place.read(), [field]: figures[field], [`max_${field}`]: figures[`max_${field}`] };
  }
  return { node: h("div", { class: "fields" }, place.node, typed.node), read };
};

/** The actor keeps its counts by id, so whatever is counted is given an id that no other has. @param {{id?: string, name?: string}[]} named @param {string} unnamed */
function giveIds(named, unnamed) {
  for (const each of named) {
    const namesake = named.find(({ id, name }) => id && name === each.name);
    const fromName = (each.name ?? unnamed).trim().toLowerCase().replace(/\s+/g, "-");
    each.id ??=
      namesake?.id ?? (named.some(({ id }) => id === fromName) ? `${fromName}-${named.indexOf(each)}` : fromName);
  }
}

/** The form's contents as the actor keeps them. A spell that is listed twice is counted as one. @param {TypedSheet} sheet */
function forActor(sheet) {
  giveIds(sheet.spellbooks ?? [], "spells");
  giveIds(sheet.special_abilities ?? [], "ability");
  for (const book of sheet.spellbooks ?? []) {
    giveIds([...(book.prepared ?? []), ...(book.spells ?? [])], "spell");
    const rows = new Map();
    for (const spell of book.prepared ?? []) {
      const key = `${spell.id} ${spell.level}`;
      const { count = 0, per_day = 0 } = rows.get(key) ?? {};
      rows.set(key, {
        ...spell,
        count: (spell.count ?? 1) + count,
        per_day: (spell.per_day ?? spell.count ?? 1) + per_day,
      });
    }
    book.prepared = [...rows.values()];
  }
  return sheet;
}

/** Undefined if the GM or the daemon is away. @param {ActorDoc} actor */
async function review(actor) {
  const answer = isPaired() ? await inquire(actor, { type: "review" }) : undefined;
  return answer?.type === "review" ? answer : undefined;
}

/** @param {ActorDoc} actor */
export async function openSheet(actor) {
  const key = `sheet ${actor.uuid}`;
  const table = await review(actor);
  if (FormWindow.recall(key)) return;
  const opened = sheetOf(actor);
  const head = { "...hp": keptAt(actor, "Hit points are kept in", "hp", hitPoints) };
  const life = { "...life": keptAt(actor, "Life Force is kept in", "life_force", lifeForce) };
  const form = sheetForm(table?.foci, head, life)(isCaster(actor) ? opened : undefined);

  /** The daemon is only ever sent what the actor holds, so the form is saved, checked, and taken back if it is at fault. */
  async function submit() {
    const before = { sheet: flag(actor, "sheet") ?? "", counts: flag(actor, "counts") ?? "" };
    await actor.update(saving(actor, forActor(form.read()), opened));
    const answer = await review(actor);
    if (answer?.fault) {
      await actor.update({ flags: { [MODULE]: before } });
      const { words, point } = explain(form.node, answer.fault);
      app.complain(words);
      point();
      // This takes the fault off the pre-show check again.
      return review(actor);
    }
    if (!answer) inform(t("Window.Unchecked"));
    return app.close();
  }

  const buttons = [h("button", { type: "submit" }, t("Button.save")), button(t("Button.cancel"), () => app.close())];
  /** @type {FormWindow} */
  const app = new FormWindow({
    key,
    title: t("Window.Magic", { name: nameOf(actor) }),
    width: 720,
    body: [form.node],
    buttons,
    submit,
  });
  await app.render({ force: true });
}
