/** The use of an activity. Its hooks cannot wait, and all but the first step run on a clone of the item. */

import { deltasOf, reversed, Target } from "./consumption.mjs";
import { applyMode, buildRoll, messageMode, rollD20 } from "./dice.mjs";
import { ActivityUsageDialog } from "./usage-dialog.mjs";
import { bonusPath, DELTAS, ORIGIN } from "./version.mjs";

const { deepClone, escapeHTML, getProperty, isEmpty, mergeObject, setProperty } = foundry.utils;

export const Activity = () =>
  class {
    constructor(id, { consumption, ...data }, item) {
      const targets = (consumption?.targets ?? []).map((target) => new Target(target, this));
      Object.assign(this, {
        name: data.type,
        ...data,
        id,
        item,
        consumption: { spellSlot: true, ...consumption, targets },
      });
    }

    get actor() {
      return this.item.actor;
    }
    get isSpell() {
      return this.item.type === "spell";
    }
    get requiresConcentration() {
      return this.duration?.concentration ?? this.item.system.properties.has("concentration");
    }
    get requiresSpellSlot() {
      return this.isSpell && this.item.system.level > 0 && Boolean(this.item._slotKind);
    }

    getLinkedActivity(relativeUuid = "") {
      const [, , itemId, , id] = relativeUuid.split(".");
      return this.actor.items.get(itemId)?.system.activities.get(id) ?? null;
    }

    #slotAt(level) {
      return this.item._slotKind === "pact" ? "pact" : `spell${level}`;
    }

    /** Whether a spell is prepared is never checked. */
    _prepareUsageConfig(given) {
      const usage = deepClone(given);
      const linked = this.item.flags.dnd5e?.cachedFor;
      const takesSlot = this.requiresSpellSlot && this.consumption.spellSlot && !linked;
      if (usage.consume !== false) {
        usage.consume = { resources: [...this.consumption.targets.keys()], spellSlot: takesSlot, ...usage.consume };
        usage.hasConsumption = takesSlot || this.consumption.targets.length > 0;
      }
      if (this.requiresSpellSlot) usage.spell = { slot: this.#slotAt(this.item.system.level), ...usage.spell };
      usage.scaling ??= this.requiresSpellSlot && 0;
      if (this.requiresConcentration) {
        usage.concentration = {
          begin: true,
          end: [...this.actor.concentration.effects][0]?.id,
          ...usage.concentration,
        };
      }
      if (linked) usage.cause ??= { activity: linked, resources: true };
      return usage;
    }

    async use(given = {}, dialog = {}, more = {}) {
      const item = this.item.clone();
      let activity = item.system.activities.get(this.id);
      const usage = activity._prepareUsageConfig(given);
      const data = { flags: { dnd5e: { activity: { id: this.id }, item: { id: item.id, uuid: item.uuid } } } };
      const message = mergeObject({ create: true, data, hasConsumption: usage.hasConsumption }, more);
      if (Hooks.call("dnd5e.preUseActivity", activity, usage, dialog, message) === false) return undefined;
      const asks = dialog.configure !== false && (usage.scaling !== false || usage.concentration);
      if (asks && !(await ActivityUsageDialog.create(activity, usage))) return undefined;

      await activity._prepareUsageScaling(usage, message, item);
      activity = item.system.activities.get(this.id);

      if ((await activity.consume(usage, message)) === false) return undefined;
      if (usage.concentration?.begin) {
        await this.actor.beginConcentrating(activity);
        await this.actor.effects.get(usage.concentration.end)?.delete();
      }
      const results = { message: await activity._createUsageMessage(message) };
      if (Hooks.call("dnd5e.postUseActivity", activity, usage, results) === false) return results;
      if (usage.subsequentActions !== false) activity._triggerSubsequentActions?.(usage, results);
      return results;
    }

    /** Scaling makes the activities anew. The clone's level stays as it was. */
    async _prepareUsageScaling(usage, message, item) {
      const level = this.actor.system.spells[usage.spell?.slot]?.level;
      if (level) usage.scaling = level - item.system.level;
      if (!usage.scaling) return;
      setProperty(message, "data.system.scaling", usage.scaling);
      item.updateSource({ "flags.dnd5e.scaling": usage.scaling });
    }

    async consume(usage, message) {
      if (Hooks.call("dnd5e.preActivityConsumption", this, usage, message) === false) return false;
      const updates = await this._prepareUsageUpdates(usage);
      if (!updates || Hooks.call("dnd5e.activityConsumption", this, usage, message, updates) === false) return false;
      const deltas = deltasOf(this.actor, updates);
      await this.#apply(updates);
      if (!isEmpty(deltas)) setProperty(message, `data.${DELTAS}`, deltas);
      return Hooks.call("dnd5e.postActivityConsumption", this, usage, message, updates) !== false && updates;
    }

    refund({ actor, item = {} }) {
      const items = Object.entries(item).map(([_id, deltas]) => ({
        _id,
        ...reversed(this.actor.items.get(_id), deltas),
      }));
      return this.#apply({ actor: reversed(this.actor, actor), item: items });
    }

    async #apply(updates) {
      if (!isEmpty(updates.actor)) await this.actor.update(updates.actor);
      if (updates.item.length) await this.actor.updateEmbeddedDocuments("Item", updates.item);
    }

    /** Writes nothing. A use that has a `cause` takes no slot. */
    async _prepareUsageUpdates({ consume, cause, spell, scaling }) {
      const updates = { actor: {}, item: [] };
      if (consume === false) return updates;
      const refuse = (text) => {
        ui.notifications.error(text);
        return false;
      };
      const ticked = ({ consumption: { targets } }, which) =>
        targets.filter((_, index) => consume === true || which === true || which?.includes?.(index));
      const linked = this.getLinkedActivity(cause?.activity);
      for (const target of [...ticked(this, consume.resources), ...(linked ? ticked(linked, cause.resources) : [])]) {
        const problem = await target.consume({ scaling }, updates);
        if (problem) return refuse(problem);
      }
      if (!cause && (consume === true || consume.spellSlot) && this.requiresSpellSlot && this.consumption.spellSlot) {
        const slot = spell?.slot ?? this.#slotAt(this.item.system.level + (scaling ?? 0));
        const { value } = this.actor.system.spells[slot];
        if (!value) return refuse("No slots are left.");
        updates.actor[`system.spells.${slot}.value`] = value - 1;
      }
      return updates;
    }

    rollDamage(config = {}) {
      return buildRoll({ ...config, subject: this, hookNames: ["Damage"], rolls: [{}] }, { data: {} }, "1d10");
    }

    _createUsageMessage({ data, hasConsumption, rollMode = messageMode() }) {
      const buttons = [
        this.rollAttack && "rollAttack",
        hasConsumption && "consumeResource",
        hasConsumption && "refundResource",
      ].filter(Boolean);
      const content = `<div class="chat-card activation-card"><h3>${escapeHTML(this.item.name)}</h3>
        ${buttons.map((action) => `<button type="button" data-action="${action}">${action}</button>`).join("")}</div>`;
      const card = { content, speaker: ChatMessage.getSpeaker({ actor: this.actor }), ...data };
      return ChatMessage.create(applyMode(card, rollMode));
    }
  };

export class AttackActivity extends Activity() {
  /** Nobody waits for this roll. */
  _triggerSubsequentActions({ event }, { message }) {
    this.rollAttack({ event }, {}, { data: { [ORIGIN]: message.id } });
  }

  /** The hooks see a roll with no `parts`. A flat attack takes none of the actor's bonuses. */
  rollAttack(config = {}, _dialog = {}, message = {}) {
    const { flat, bonus, kind } = this.attack;
    const parts = flat ? [bonus] : [this.actor.system.attributes.prof, getProperty(this.actor, bonusPath(kind))];
    return rollD20({ ...config, subject: this, hookNames: ["Attack"], rolls: [{}] }, { data: {}, ...message }, parts);
  }
}

export class ForwardActivity extends Activity() {
  use(usage, ...configs) {
    const cause = { activity: `.Item.${this.item.id}.Activity.${this.id}`, resources: true };
    const forwarded = mergeObject({ cause, consume: { resources: false, spellSlot: false } }, usage);
    return this.item.system.activities.get(this.activity.id).use(forwarded, ...configs);
  }
}

/** A card that recorded no spending offers to spend now, and any other to refund. */
export function listenToCard(message, element) {
  const { item, activity: used } = message.flags.dnd5e ?? {};
  const deltas = getProperty(message, DELTAS);
  element.querySelector(`[data-action=${deltas ? "consumeResource" : "refundResource"}]`)?.remove();
  element.querySelector(".activation-card")?.addEventListener("click", (event) => {
    const activity = fromUuidSync(item.uuid).system.activities.get(used.id);
    const consume = async (config) => {
      await activity.consume({ consume: true, event, scaling: message.system.scaling }, config);
      if (!isEmpty(config.data)) await message.update(config.data);
    };
    const actions = {
      rollAttack: () => activity.rollAttack({ event }),
      consumeResource: () => consume({}),
      refundResource: () => activity.refund(deltas).then(() => message.update({ [DELTAS]: null })),
    };
    standin.cardAction = actions[event.target.dataset.action]?.();
  });
}
