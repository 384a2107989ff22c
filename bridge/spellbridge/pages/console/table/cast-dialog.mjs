/** The one dialog for every spell, ability and item, whatever its rule system. */

/** @import { Field, Offer, Standing } from "/js-shim/core/protocol" */
import { castForm } from "/js-shim/core/forms/cast-form.mjs";
import { optionGroups, verbOf } from "/js-shim/core/forms/offers.mjs";
import { fill, h, uniqueId } from "/pages/shared/elements.mjs";
import { ask } from "../daemon.mjs";
import { act } from "../parts/act.mjs";
import { notify } from "../parts/notices.mjs";
import { formDialog } from "../parts/request-dialog.mjs";
import { isSame, on, store } from "../store.mjs";

/** A GM at a physical table types dice and ticks Secret too often for those to be folded away. @param {Field} field */
const unfoldForGm = (field) =>
  field.kind === "dice" || field.path[0] === "secret" ? { ...field, advanced: false } : field;

/** @param {Standing} caster @param {string} [offerId] The offer to start with. */
export async function openCast({ id: caster, name }, offerId) {
  const first = await act({ type: "castable", caster });
  if (!first?.offers.length) return;
  let castable = first;
  const { offers } = first;
  let offer = offers.find(({ id }) => id === offerId) ?? offers.find(({ available }) => available) ?? offers[0];
  const picker = h("select", { id: uniqueId(), input: pick });
  const holder = h("div");
  let form = makeForm({});

  /** @param {Record<string, unknown>} entered */
  function makeForm(entered) {
    const fields = (castable.forms[offer.form] ?? []).map(unfoldForGm);
    const made = castForm({ offer, fields, entered, isGm: true, quote: ask, onChange: () => opened.update() });
    fill(holder, made.element);
    return made;
  }

  function pick() {
    offer = castable.offers.find(({ id }) => id === picker.value) ?? offer;
    form = makeForm(form.entered());
    opened.submit.textContent = verbOf(offer);
  }

  /** The chosen offer stays listed even if the caster has lost it, so that the list never moves to another. */
  function drawPicker() {
    const listed = castable.offers.some(({ id }) => id === offer.id) ? castable.offers : [offer, ...castable.offers];
    fill(picker, optionGroups(listed)).value = offer.id;
  }

  async function followChanges() {
    if (!store.casters.has(caster)) {
      opened.dialog.close();
      return notify(`${name} has been removed from the table.`, "plain");
    }
    form.refresh();
    const latest = await ask({ type: "castable", caster });
    if (latest.type === "error" || isSame(latest.offers, castable.offers)) return;
    castable = latest;
    drawPicker();
    if (latest.offers.some(({ id, request }) => id === offer.id && !isSame(request, offer.request))) pick();
  }

  drawPicker();
  const label = h("label", { for: picker.id }, "Spell or ability");
  const opened = formDialog({
    title: `${name} casts`,
    verb: verbOf(offer),
    form: {
      element: h("div", { class: "stack" }, h("div", { class: "field" }, label, picker), holder),
      request: () => form.request(),
      isReady: () => form.isReady(),
      show: (answer) => form.show(answer),
    },
  });
  on("table", followChanges, opened.closed);
}
