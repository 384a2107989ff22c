// Notices the card that a sheet's own spell button posts. It is in the chat before any Mod hears of it.
import { folded } from "../pipe/names.mjs";
import { Attributes } from "./attributes.mjs";
import { postCard, postNotice } from "./cards.mjs";
import { allCharacters, controls, Mistake, ownNamed, playersOf } from "./characters.mjs";
import { submit } from "./outbox.mjs";
import { closePrompt, openPrompt, remind, UNPAID_BUTTONS, unpaidSpells } from "./prompts.mjs";
import { readSheet, SHEET_KINDS } from "./sheets.mjs";

/** Each character and spell whose card this run of the sandbox has seen. @type {Set<string>} */
const noticed = new Set();

/** The first of each name counts, since a description comes later and may hold anything. @param {string} content */
function templateFields(content) {
  const pairs = [...content.matchAll(/\{\{(\w+)=(.*?)\}\}(?!\})/gs)];
  return new Map(pairs.reverse().map(([, name, value]) => [name, value.trim()]));
}

/** @param {ChatMessage} message */
export function noticeSpellCard({ rolltemplate = "", content, playerid: player, type }) {
  const fields = templateFields(content);
  const kind = SHEET_KINDS.find((each) => each.spellCard(rolltemplate, fields));
  const card = kind?.spellCard(rolltemplate, fields);
  if (!kind || !card) return;
  try {
    const character = card.character ? getObj("character", card.character) : ownNamed(player, card.name);
    if (!character || !controls(player, character))
      throw new Mistake("Its card names no character that the sender controls.");
    if (!card.spell) throw new Mistake("Its card names no spell.");
    if (kind.isSpellLike(new Attributes(character.id), card)) return;
    noticed.add(`${character.id} ${folded(card.spell)}`);
    // Pressing a spell again, with its odds card unanswered, is a second try at the same cast.
    for (const prompt of unpaidSpells(character.id)) {
      if (prompt.intent.spell === card.spell && !prompt.intent.late) closePrompt(prompt);
      else remind(prompt);
    }
    const caster = { character: character.id, name: character.get("name"), player, gm: playerIsGM(player) };
    submit({ ...card, ...caster, type: "cast", posted: true, secret: type === "whisper" });
  } catch (error) {
    const audience = { gm: true, players: [player] };
    postNotice(`${card.spell || "A spell"} is not paid for`, /** @type {Error} */ (error).message, audience);
  }
}

/**
 * Asks about each spell among the cards that the GM's chat drew while the sandbox was down. A drawn card is only text,
 * which says neither who pressed it nor whether it was whispered, so nothing is charged unasked.
 * @param {string[]} texts
 */
export function askAboutMissed(texts) {
  const spells = allCharacters().flatMap((character) =>
    (readSheet(character.id).sheet?.spellbooks ?? []).flatMap((book) =>
      (book.spells ?? []).map(({ name }) => ({ character, spell: name })),
    ),
  );
  for (const text of texts) {
    const placeOf = (/** @type {string} */ name) => ` ${folded(text)} `.indexOf(` ${folded(name)} `);
    const found = spells.filter(({ spell }) => placeOf(spell) >= 0);
    const named = found.filter(({ character }) => placeOf(character.get("name")) >= 0);
    // A card's title comes before its description, which may name other spells.
    const likely = (named.length ? named : found).sort(
      (a, b) => placeOf(a.spell) - placeOf(b.spell) || b.spell.length - a.spell.length,
    );
    if (!likely.length) continue;
    const [{ character, spell }] = likely;
    const headline = "The sandbox was restarting, so this spell is not paid for.";
    if (likely.some((each) => each.spell === spell && each.character.id !== character.id)) {
      postNotice(spell, `${headline} Its card names no caster. Charge it with !cast.`, { gm: true });
    } else if (!noticed.has(`${character.id} ${folded(spell)}`)) {
      const players = playersOf(character).filter((id) => id !== "all");
      const name = character.get("name");
      const links = openPrompt(
        {
          id: "",
          type: "cast",
          character: character.id,
          name,
          spell,
          player: players[0],
          gm: !players.length,
          posted: true,
        },
        [UNPAID_BUTTONS.pay, { label: "Pay in secret", changes: { secret: true } }, UNPAID_BUTTONS.off],
      );
      postCard({ who: name, title: spell, headline, tone: "pending" }, { gm: true, players }, links);
    }
  }
}
