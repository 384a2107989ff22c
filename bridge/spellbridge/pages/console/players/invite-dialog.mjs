/** @import { Invitation } from "/js-shim/core/protocol" */
import { check, group, select, text, ticks } from "/js-shim/core/forms/fields.mjs";
import { h, hint } from "/pages/shared/elements.mjs";
import { requestDialog } from "../parts/request-dialog.mjs";
import { sortedCasters, store } from "../store.mjs";
import { openLink } from "./link-dialog.mjs";

/** @type {Record<string, {name: string, rights: string}>} */
export const ROLES = {
  player: { name: "Player", rights: "A player casts for her own casters, and sees the others as viewers do." },
  producer: { name: "Producer", rights: "A producer sees what viewers see, and can blank and test the overlays." },
  gm: { name: "Co-GM", rights: "A co-GM gets this console, with every secret and hidden caster in it." },
};

const nameField = text("Name", { required: true, wide: true, help: "The log says who did what by this name." });

/** The fields that only a player's invitation has. @param {Invitation} [invitation] */
function playerFields(invitation) {
  const casters = sortedCasters().map(({ standing: { id, name, hidden } }) => ({
    id,
    name: hidden ? `${name} (NPC)` : name,
  }));
  const help = "Otherwise Spellbridge rolls for her. A card says when its dice were typed.";
  const form = group({
    casters: ticks("Casters", casters),
    own_dice: check("May type the dice that she rolls", { wide: true, help }),
  })({ casters: invitation?.casters, own_dice: invitation?.own_dice });
  const reminder = hint(casters.length ? "Tick at least one caster." : "Add her caster on the Table page first.");
  const hasCaster = () => form.read().casters.length > 0;
  const remind = () => reminder.toggleAttribute("hidden", hasCaster());
  remind();
  return { node: h("div", { class: "stack", input: remind }, form.node, reminder), read: form.read, hasCaster };
}

export function openInvite() {
  const roles = Object.entries(ROLES).flatMap(([id, { name }]) => (id === "gm" && store.isCoGm ? [] : [{ id, name }]));
  const who = group({ name: nameField, role: select("Role", roles) })();
  const player = playerFields();
  const rights = hint(ROLES.player.rights);
  const isPlayer = () => who.read().role === "player";
  who.node.addEventListener("input", () => {
    rights.textContent = ROLES[who.read().role].rights;
    player.node.hidden = !isPlayer();
  });
  requestDialog({
    title: "Invite somebody",
    verb: "Invite",
    body: [who.node, rights, player.node],
    request: () => ({ type: "invite", ...who.read(), ...(isPlayer() && player.read()) }),
    isReady: () => !isPlayer() || player.hasCaster(),
    onAccepted: (answer) => answer.type === "invited" && openLink({ invite: answer.invite, name: who.read().name }),
  });
}

/** @param {Invitation} invitation */
export function openChange(invitation) {
  const who = group({ name: nameField })({ name: invitation.name });
  const player = invitation.role === "player" ? playerFields(invitation) : undefined;
  requestDialog({
    title: `Change the invitation of ${invitation.name}`,
    verb: "Save",
    body: [who.node, player?.node, hint("The change holds at once, and the link stays the same.")],
    request: () => ({ type: "change_invite", invite: invitation.invite, ...who.read(), ...player?.read() }),
    isReady: () => player?.hasCaster() ?? true,
  });
}
