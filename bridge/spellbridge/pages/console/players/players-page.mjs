/** Who is invited to the table, and who is connected. */

import { badge, button, fill, h, hint, indicator, named, panel, row } from "/pages/shared/elements.mjs";
/** @import { Invitation } from "/js-shim/core/protocol" */
import { act } from "../parts/act.mjs";
import { confirmDialog } from "../parts/dialog.mjs";
import { store, watchValue } from "../store.mjs";
import { openChange, openInvite, ROLES } from "./invite-dialog.mjs";
import { openLink } from "./link-dialog.mjs";
import { networkPanel } from "./network-panel.mjs";

/** @param {Invitation} invitation */
function openRevoke({ invite, name }) {
  const warning = "Their link stops working at once, on every device. Nobody else is disturbed.";
  confirmDialog(`Revoke the invitation of ${name}?`, warning, "Revoke", () => act({ type: "revoke", invite }));
}

/** @param {Invitation} invitation */
const casterNames = ({ casters }) => casters.map((id) => store.casters.get(id)?.standing.name ?? "a removed caster");

/** @param {Invitation} invitation */
function invitationRow(invitation) {
  const { name, role, own_dice, connected } = invitation;
  const buttons = row(
    button("Link", () => openLink(invitation)),
    button("Change", () => openChange(invitation)),
    button("Revoke", () => openRevoke(invitation), { class: "danger" }),
  );
  const presence = connected > 1 ? `Connected on ${connected} devices` : connected ? "Connected" : "Not connected";
  return h(
    "li",
    { "aria-label": name },
    h(
      "div",
      {},
      row(h("b", {}, named(name)), badge(ROLES[role].name), own_dice && badge("Types own dice", "accent")),
      role === "player" && hint(named(casterNames(invitation).join(", "))),
      h("small", {}, indicator(presence, connected)),
    ),
    !(store.isCoGm && role === "gm") && buttons,
  );
}

export function playersPage() {
  const list = h("ul", { class: "invitations" });
  const empty = hint("Nobody is invited yet. An invited player casts from her own phone, for the casters you choose.");
  const network = networkPanel();
  const shown = () => store.presence.invitations.map((one) => [one, casterNames(one)]);
  watchValue(["presence", "table"], shown, () => {
    empty.hidden = store.presence.invitations.length > 0;
    fill(list, store.presence.invitations.map(invitationRow));
  });
  const invitations = panel("Invitations", empty, list, row(button("Invite", openInvite, { class: "primary" })));
  return { node: h("div", { class: "columns players" }, invitations, network.node), load: network.load };
}
