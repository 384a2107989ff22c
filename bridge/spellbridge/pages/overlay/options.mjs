/** The options of an overlay's address. The first of each list is the default. */

/** @import { Design } from "/js-shim/core/protocol" */
/** @typedef {{id: string, name: string}} Choice */

/** @type {Choice[]} */
export const VIEWS = [
  { id: "all", name: "Party and alerts" },
  { id: "party", name: "Party bars" },
  { id: "caster", name: "One caster" },
  { id: "alerts", name: "Cast alerts" },
];

/** @type {Choice[]} */
export const THEMES = [
  { id: "arcane", name: "Arcane" },
  { id: "parchment", name: "Parchment" },
  { id: "neon", name: "Neon" },
  { id: "ember", name: "Ember" },
  { id: "glass", name: "Smoked glass" },
  { id: "contrast", name: "High contrast" },
];

/** Where the bars gather. Alerts keep to the opposite edge when they share the source. @type {Choice[]} */
export const POSITIONS = [
  { id: "bottom", name: "Along the bottom" },
  { id: "top", name: "Along the top" },
  { id: "left", name: "Down the left" },
  { id: "right", name: "Down the right" },
];

/** What a sound can be played for. @type {Choice[]} */
export const CUES = [
  { id: "cast", name: "Cast" },
  { id: "strained", name: "Strained" },
  { id: "fizzled", name: "Fizzled" },
  { id: "lost", name: "Lost" },
  { id: "surge", name: "Surge" },
  { id: "pending", name: "Waiting for its price" },
  { id: "abandoned", name: "Given up" },
  { id: "ended", name: "Ended" },
];

/** @param {string} token @param {string} file */
export const mediaAddress = (token, file) => `/media?${new URLSearchParams({ token, file })}`;

/** `delay` and `hold` are in seconds; `scale` multiplies the size of everything. */
export const NUMBERS = {
  delay: { standard: 0, min: 0, max: 60 },
  hold: { standard: 6, min: 1, max: 60 },
  scale: { standard: 1, min: 0.5, max: 4 },
  volume: { standard: 60, min: 0, max: 100 },
};

/**
 * Reads an address's query. A bad value takes its default, because an overlay may show no error on air, and is named
 * in `problems`.
 * @param {string} search
 * @param {Design} [design] Gives the options that the address leaves out.
 */
export function readOptions(search, design) {
  const query = new URLSearchParams(search);
  const givenView = VIEWS.find(({ id }) => id === query.get("view"))?.id;
  for (const [option, value] of Object.entries(design ?? {})) if (!query.get(option)) query.set(option, String(value));
  /** @type {string[]} */
  const problems = [];

  /** @param {string} option @param {Choice[]} choices */
  function choice(option, choices) {
    const ids = choices.map(({ id }) => id);
    const given = query.get(option) || ids[0];
    if (ids.includes(given)) return given;
    problems.push(`"${option}" must be one of ${ids.join(", ")}.`);
    return ids[0];
  }

  /** @param {keyof typeof NUMBERS} name */
  function number(name) {
    const { standard, min, max } = NUMBERS[name];
    const given = Number(query.get(name) || standard);
    if (given >= min && given <= max) return given;
    problems.push(`"${name}" must be a number from ${min} to ${max}.`);
    return standard;
  }

  function cues() {
    const [ids, given] = [CUES.map(({ id }) => id), (query.get("sounds") || "none").split(/[\s,]+/)];
    if (given.some((cue) => ![...ids, "all", "none"].includes(cue)))
      problems.push(`"sounds" must be all, none, or a list of ${ids.join(", ")}.`);
    return ids.filter((id) => given.includes(id) || given.includes("all"));
  }

  const options = {
    token: query.get("token") ?? "",
    design: query.get("design")?.slice(0, 200) || undefined,
    givenView,
    view: choice("view", VIEWS),
    caster: query.get("caster") || null,
    theme: choice("theme", THEMES),
    position: choice("position", POSITIONS),
    delay: number("delay"),
    hold: number("hold"),
    scale: number("scale"),
    sounds: cues(),
    volume: number("volume"),
    sample: query.get("sample") === "1",
    problems,
  };
  if (!options.sample && !options.token) problems.push('"token" is missing. Copy the address from the console.');
  if (!options.sample && !options.design && options.view === "caster" && !options.caster)
    problems.push('"view=caster" needs "caster".');
  return options;
}

/** @typedef {ReturnType<typeof readOptions>} Options */
