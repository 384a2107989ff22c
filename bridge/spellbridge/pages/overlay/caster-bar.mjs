/** One caster's panel. */

/** @import { PublicCaster as Caster, Pool } from "/js-shim/core/protocol" */
import { figure } from "/js-shim/core/words.mjs";
import { portraitFrame } from "./looks.mjs";
import { box, written } from "./markup.mjs";

/** The most notches that can still be counted at 720p. */
const MAX_NOTCHES = 12;
const LONG_NAME = 18;

/** @param {Pool} pool @param {number} penalty @param {Pool} before */
function drawPool(pool, penalty, before) {
  const overdrawn = pool.negative;
  const amount = overdrawn && penalty ? [figure(penalty), box("unit", " to rolls")] : [pool.text];
  const row = box(
    overdrawn ? "pool overdrawn" : "pool",
    box("caption", written("pool-name", overdrawn ? "Deficit" : pool.name), box("amount", ...amount)),
    box("track", box("trail"), box("fill")),
  );
  row.dataset.pool = pool.id;
  row.style.setProperty("--share", String(pool.fill));
  row.style.setProperty("--share-before", String(before.negative === overdrawn ? before.fill : Number(!overdrawn)));
  row.style.setProperty("--notches", String(pool.max > 0 && pool.max <= MAX_NOTCHES ? pool.max : 1));
  return row;
}

/** A penalty is listed with them, unless an overdrawn pool already tells of it. @param {Caster} caster */
export function conditionsOf({ conditions = [], penalty, pools }) {
  return penalty && !pools.some((pool) => pool.negative) ? [...conditions, `${figure(penalty)} to rolls`] : conditions;
}

/**
 * @param {Caster} caster
 * @param {Caster} [before] The standing that is on air now, from which the bars slide.
 */
export function drawCaster(caster, before) {
  const [first] = caster.pools;
  const value = first && figure(first.value);
  const pools = caster.pools.map((pool) =>
    drawPool(pool, caster.penalty, before?.pools.find(({ id }) => id === pool.id) ?? pool),
  );
  const conditions = conditionsOf(caster).map((name) => written("condition", name));
  const panel = box(
    "caster panel",
    box("badge", portraitFrame(caster.name), value && box(value.length > 2 ? "gem long" : "gem", box("value", value))),
    box(
      "details",
      written(caster.name.length > LONG_NAME ? "name long" : "name", caster.name),
      ...pools,
      conditions.length > 0 && box("conditions", ...conditions),
    ),
  );
  panel.dataset.caster = caster.id;
  panel.dataset.pool = first?.id ?? "";
  panel.classList.toggle("deficit", Boolean(first?.negative));
  panel.classList.toggle("changed", Boolean(before));
  // Otherwise the slide would play again whenever the panel's page comes round.
  if (before) setTimeout(() => panel.classList.remove("changed"), 1500);
  return panel;
}
