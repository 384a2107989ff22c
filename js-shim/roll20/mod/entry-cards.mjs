// An entry's cards, with what Roll20 leaves to the table and the GM's corrections.
/** @import { Standing } from "../../core/protocol" */
/** @import { Audience, EntryCard, Link, Update } from "../types" */
import { figure } from "../../core/words.mjs";
import { roll20IdOf } from "../pipe/names.mjs";
import { postCard, rollQuery } from "./cards.mjs";
import { playersOf, tokensOf } from "./characters.mjs";
import { openPrompt } from "./prompts.mjs";
import { openSheet } from "./sheets.mjs";
import { characterFor } from "./standings.mjs";

/** @param {Update} update @param {EntryCard} card @param {string} run */
export function postEntryCard(update, card, run) {
  const { secret, player, casters } = update;
  const caster = casters.find(({ id }) => id === card.caster);
  const character = caster && characterFor(caster);
  // A character that everyone controls has no secrets from anyone, but the player who cast chose to whisper.
  const owners = {
    gm: true,
    players: [player, ...(character ? playersOf(character) : []).filter((id) => id !== "all")],
  };
  const isForGm = card.audience === "gm" && !card.for_owners;
  // A player who continues a spell is answered, though the card is only a note for the GM.
  const forGm = { gm: true, players: caster && !caster.hidden ? [player] : [] };
  /** @type {Audience} */
  const audience = isForGm ? forGm : secret || card.for_owners ? owners : {};
  const hasTwoVersions = !audience.gm && !!(card.private || caster?.public);
  if (hasTwoVersions) {
    const lines = [...(card.lines ?? []), ...tooLate(update)];
    postCard({ ...card, who: caster?.name, lines, pools: (caster?.public ?? caster)?.pools }, {});
  }
  const truth = card.private ?? card;
  const intent = {
    id: "",
    type: /** @type {const} */ ("choice"),
    character: character?.id,
    name: caster?.name,
    player,
    secret,
  };
  const choices = truth.choices.map(({ label, request }) => ({
    label,
    changes: { request },
    gm: isForGm,
  }));
  const lines = [...(truth.lines ?? []), ...tooLate(update), ...(caster ? byHand(update, caster) : [])];
  const links = [...openPrompt(intent, choices), ...corrections(truth, update.seq, run)];
  postCard({ ...truth, who: caster?.name, lines, pools: caster?.pools }, hasTwoVersions ? owners : audience, links);
}

/** The run keeps an old card from changing another journal's entry of the same number. @param {EntryCard} card @param {number} seq @param {string} run */
function corrections({ undoable, amend }, seq, run) {
  /** @type {(label: string, words: string) => Link} */
  const link = (label, words) => ({ label, command: `!mana ${words} --run ${run}`, gm: true });
  const outcomes = amend?.outcomes.filter(({ id }) => id !== amend.outcome) ?? [];
  return [
    ...(undoable ? [link("Undo", `undo ${seq}`)] : []),
    ...outcomes.map(({ id }) => link(`Make it ${id}`, `amend ${seq} ${id}`)),
    ...(amend?.damage ? [link("Change the damage", `amend ${seq} ${rollQuery("Damage")}`)] : []),
  ];
}

/** @param {Update} update @returns {[string, string][]} */
const tooLate = ({ posted, works }) =>
  posted && works === false ? [["Too late to stop", "Ignore the spell's own card."]] : [];

/** What Roll20 leaves to the table. Call it before the buff row changes. @param {Update} update @param {Standing} caster */
function byHand({ changes, posted, works, spellPenalty }, caster) {
  const character = roll20IdOf(caster.id);
  const { attributes, kind } = openSheet(character);
  /** @type {[string, string][]} */
  const notes = [];
  if (posted && works && spellPenalty) {
    const given = kind?.penalty(attributes);
    const has = given ? `Its attack has only ${figure(given)}` : "Its rolls have none";
    notes.push(["Already rolled", `The spell's own card came first. ${has} of the ${figure(spellPenalty)}.`]);
  }
  if (caster.penalty) {
    const unreached = kind?.unreached(attributes) ?? "any roll";
    notes.push(["By hand", `The sheet does not apply the ${figure(caster.penalty)} to ${unreached}.`]);
  }
  const unapplied = caster.statuses.filter(
    (each) => each.kind === "condition" && !kind?.conditions(attributes)[each.id],
  );
  if (unapplied.length)
    notes.push(["By hand", `The sheet does not apply ${unapplied.map(({ name }) => name).join(" or ")}.`]);
  if (!changes.some(({ resource }) => resource === "hp")) return notes;
  const keepsOwnHp = (/** @type {Token} */ token) => token.get("bar1_value") !== "" && !token.get("bar1_link");
  if (!character) notes.push(["Damage", "Change the hit points on the sheet. The console has counted them."]);
  else if (tokensOf(character).some(keepsOwnHp))
    notes.push(["Token", "Its bar is not linked, so change that by hand."]);
  return notes;
}
