/** The pools and conditions of her own caster, and the public view of the others. */

/** @import { Standing } from "/js-shim/core/protocol" */
/** @import { Game } from "./game.mjs" */
import { h, hint } from "/js-shim/core/forms/dom.mjs";
import { poolBar } from "/js-shim/core/forms/pool-bar.mjs";
import { figure, signed } from "/js-shim/core/words.mjs";

/** @param {Standing} standing */
export function standingView({ name, hp, max_hp, temp_hp, pools, statuses, lasting }) {
  const hitPoints = hp !== undefined && `${figure(hp)} / ${max_hp} hp${temp_hp ? `, +${temp_hp}` : ""}`;
  // A lasting spell has a status too, but it is listed with her spells.
  const conditions = statuses.filter(({ id }) => !lasting.some((spell) => spell.id === id));
  return [
    h("div", { class: "heading" }, h("h1", { dir: "auto" }, name), hitPoints && h("span", {}, hitPoints)),
    h("div", { class: "pools" }, pools.map(poolBar)),
    ...conditions.map((status) => h("p", { class: "condition" }, h("b", {}, status.name), ` ${status.text}`)),
  ];
}

/** @param {Game} game */
export function partyView(game) {
  const own = game.casters?.map(({ public_id }) => public_id) ?? [];
  const others = [...game.party.values()].filter(({ id }) => !own.includes(id));
  if (!others.length) return [hint("No other caster is on show.")];
  return others.map(({ name, penalty, pools }) =>
    h(
      "section",
      { class: "member", "aria-label": name },
      h("div", { class: "heading" }, h("h2", { dir: "auto" }, name), penalty < 0 && `${signed(penalty)} on rolls`),
      h("div", { class: "pools" }, pools.map(poolBar)),
    ),
  );
}
