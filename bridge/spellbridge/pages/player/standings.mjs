/** The pools and conditions of her own caster, and the public view of the others. */

/** @import { Standing } from "/js-shim/core/protocol" */
/** @import { Game } from "./game.mjs" */
import { h, hint } from "/js-shim/core/forms/dom.mjs";
import { poolBar } from "/js-shim/core/forms/pool-bar.mjs";
import { figure } from "/js-shim/core/words.mjs";
import { health, statusLines } from "/pages/shared/caster-parts.mjs";

/** @param {Standing} standing */
export const standingView = (standing) => [
  h("div", { class: "heading" }, h("h1", { dir: "auto" }, standing.name), health(standing)),
  h("div", { class: "pools" }, standing.pools.map(poolBar)),
  ...statusLines(standing),
];

/** @param {Game} game */
export function partyView(game) {
  const own = game.casters?.map(({ public_id }) => public_id) ?? [];
  const others = [...game.party.values()].filter(({ id }) => !own.includes(id));
  if (!others.length) return [hint("No other caster is on show.")];
  return others.map(({ name, penalty, pools, conditions = [] }) => {
    const troubles = [...conditions, ...(penalty ? [`${figure(penalty)} to rolls`] : [])].join(", ");
    return h(
      "section",
      { class: "member", "aria-label": name },
      h("h2", { dir: "auto" }, name),
      h("div", { class: "pools" }, pools.map(poolBar)),
      troubles && h("p", { class: "status" }, troubles),
    );
  });
}
