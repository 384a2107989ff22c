/** The fields of one design. */

/** @import { Design } from "/js-shim/core/protocol" */
import { folded, group, number, select, slot, text, ticks } from "/js-shim/core/forms/fields.mjs";
import { h } from "/pages/shared/elements.mjs";
import { CUES, NUMBERS, POSITIONS, THEMES, VIEWS } from "../../overlay/options.mjs";
import { isSame, sortedCasters } from "../store.mjs";

/** @param {string} label @param {keyof typeof NUMBERS} name @param {string} [help] */
function amount(label, name, help) {
  const { standard, min, max } = NUMBERS[name];
  return number(label, { min, max, step: "any", placeholder: standard, help });
}

const lookFields = group({
  name: text("Name", { required: true, maxlength: 60, wide: true }),
  view: select("Shows", VIEWS),
  theme: select("Theme", THEMES),
});
const tuningFields = group({
  position: select("Bars go", POSITIONS),
  scale: amount("Size", "scale"),
  delay: amount("Delay in seconds", "delay", "Time for 3D dice to land."),
  hold: amount("Alerts stay for", "hold", "Seconds."),
});
const soundFields = folded(
  "Sound",
  group({ sounds: ticks("Play a sound for", CUES), volume: amount("Volume", "volume") }),
  { open: (design) => design.sounds?.length },
);

/** @param {Design} design */
export function designForm({ name, view, theme, caster: savedCaster, sounds, volume, ...rest }) {
  const [look, tuning, sound] = [
    lookFields({ name, view, theme }),
    tuningFields(rest),
    soundFields({ sounds, volume }),
  ];
  const caster = slot();
  /** @type {unknown} */
  let offered;

  /** Call it when the casters change. One who has gone off air stays chosen, so that no other takes her place unasked. */
  function offerCasters() {
    const chosen = caster.read() ?? savedCaster;
    const choices = sortedCasters()
      .filter(({ shown }) => shown)
      .map(({ public_id, alias, standing }) => ({ id: public_id, name: alias || standing.name }));
    if (chosen && !choices.some(({ id }) => id === chosen))
      choices.push({ id: chosen, name: "A caster who is off air" });
    const wanted = look.read().view === "caster" && choices;
    if (isSame(wanted, offered)) return;
    offered = wanted;
    caster.set(wanted ? select("Caster", choices)(chosen) : undefined);
    if (!choices.length)
      caster.node.querySelector("select")?.setCustomValidity("No caster is on air yet. Add one, or show the party.");
  }

  const node = h("div", { class: "stack", change: offerCasters }, look.node, caster.node, tuning.node, sound.node);
  offerCasters();
  /** @returns {Design} */
  const read = () => ({ ...look.read(), caster: caster.read(), ...tuning.read(), ...sound.read() });
  return { node, read, offerCasters };
}
