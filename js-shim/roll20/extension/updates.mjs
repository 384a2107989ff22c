// Cuts an entry down to what the Mod needs, since all of it goes through chat.
/** @import { Card, Entry } from "../../core/protocol" */
/** @import { EntryCard, Update } from "../types" */
import { roll20IdOf } from "../pipe/names.mjs";

/** @param {Card} card @returns {EntryCard} */
const plainCard = ({ html, rolls, private: truth, ...card }) => ({
  ...card,
  undoable: html.includes('data-sb-undo="'),
  private: truth && plainCard(truth),
});

/** @param {Entry} entry @returns {Update} */
export function updateOf({ seq, id, key, summary, secret, origin, result, follows, caster, casters = [], effects }) {
  return {
    seq,
    key,
    summary,
    secret,
    intent: roll20IdOf(id),
    player: origin?.player,
    posted: !!origin?.posted && !follows,
    works: result?.works,
    spellPenalty: result && "spell_penalty" in result ? result.spell_penalty : undefined,
    casters: caster ? [caster] : casters,
    changes: effects.filter((effect) => effect.type === "change"),
    cards: effects.filter((effect) => effect.type === "card").map(plainCard),
  };
}
