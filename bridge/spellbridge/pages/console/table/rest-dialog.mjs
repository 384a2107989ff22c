/** @import { Standing } from "/js-shim/core/protocol" */
import { number, select, slot } from "/js-shim/core/forms/fields.mjs";
import { h, hint, row } from "/pages/shared/elements.mjs";
import { counted } from "/pages/shared/format.mjs";
import { ask } from "../daemon.mjs";
import { act } from "../parts/act.mjs";
import { closingButton, openDialog } from "../parts/dialog.mjs";
import { sortedCasters, tabletopKeepsTime } from "../store.mjs";
import { HOUR_SECONDS } from "./clock-bar.mjs";

/** @typedef {{length?: "short", hours?: number}} Length The fields of a `rest`. With neither, it is a long rest. */

const LONG_HOURS = 8;
const SHORT_HOURS = 1;
const LENGTHS = [
  { id: "long", name: "Long rest" },
  { id: "short", name: "Short rest" },
  { id: "hours", name: "Some hours" },
];

/** @param {{title: string, note?: string, lengths: string[], rest: (length: Length) => unknown}} options */
function openRest({ title, note, lengths, rest }) {
  const choices = LENGTHS.filter(({ id }) => id === "long" || lengths.includes(id));
  const kind = select("Length", choices)();
  const hours = slot();
  kind.node.addEventListener("input", () =>
    hours.set(kind.read() === "hours" ? number("Hours", { required: true, min: 1, max: 24 })(1) : undefined),
  );
  const { dialog, form } = openDialog({
    title,
    body: [h("div", { class: "fields" }, kind.node, hours.node), note && hint(note)],
    footer: [row(closingButton("Cancel"), h("button", { class: "primary" }, "Rest"))],
  });
  form.addEventListener("submit", () => {
    dialog.close();
    rest({ length: kind.read() === "short" ? "short" : undefined, hours: hours.read() });
  });
}

/** The rests besides a long one that would give her something back. @param {string} caster */
async function shorterRests(caster) {
  const castable = await ask({ type: "castable", caster });
  return castable.type === "error" ? [] : castable.rests;
}

/** Asks for how long only if there is a choice. @param {Standing} caster */
export async function restCaster({ id, name }) {
  const rest = (/** @type {Length} */ length) => act({ type: "rest", caster: id, ...length });
  const lengths = await shorterRests(id);
  if (lengths.length) openRest({ title: `${name} rests`, lengths, rest });
  else await rest({});
}

export async function restParty() {
  const party = () => sortedCasters().filter(({ standing }) => !standing.hidden);

  /** @param {Length} length */
  async function rest(length) {
    const rested = await Promise.all(
      party().map(({ standing }) => act({ type: "rest", caster: standing.id, ...length })),
    );
    if (tabletopKeepsTime() || !rested.some(Boolean)) return;
    const hours = length.hours ?? (length.length ? SHORT_HOURS : LONG_HOURS);
    await act({ type: "clock", round: 0, seconds: hours * HOUR_SECONDS });
  }

  const who = `${counted(party().length, "caster")} will rest. NPCs do not.`;
  const lengths = (await Promise.all(party().map(({ standing }) => shorterRests(standing.id)))).flat();
  const short = lengths.includes("short") ? `, and ${SHORT_HOURS} for a short one` : "";
  const time = `The time passes too: ${LONG_HOURS} hours for a long rest${short}.`;
  openRest({ title: "Rest the party?", note: tabletopKeepsTime() ? who : `${who} ${time}`, lengths, rest });
}
