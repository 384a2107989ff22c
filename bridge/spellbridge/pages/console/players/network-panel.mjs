/** The switch that lets phones on the home network reach the daemon. */

import { fill, h, hint, panel, whileBusy } from "/pages/shared/elements.mjs";
import { act } from "../parts/act.mjs";
import { on, store } from "../store.mjs";

const FIREWALL =
  "Windows may ask whether to let Python through its firewall. Allow it on private networks. If a phone still " +
  "cannot connect, check that it is on the same Wi-Fi, and that Windows calls this network Private.";
const LISTENERS =
  "While this is on, anybody on the same network can reach Spellbridge, but can do nothing without an invitation. The traffic " +
  "is not encrypted, so somebody who records it could read casts and copy a link. Leave this off on a network " +
  "that you do not trust, such as a shop's or a hotel's.";

/** @param {import("/js-shim/core/protocol").Network} network */
function describe({ open, addresses, fixed }) {
  const why = fixed && " The --host option that it was started with decides this.";
  if (!open) return ["Only this computer can reach Spellbridge.", why];
  if (!addresses.length) return ["This computer seems to be on no home network. Connect it to your Wi-Fi.", why];
  return ["Other devices reach Spellbridge at ", h("code", {}, addresses[0]), ".", why];
}

export function networkPanel() {
  const toggle = h("input", { type: "checkbox", role: "switch", disabled: true, click: flip });
  const status = h("p", { role: "status" });

  /** @param {boolean} [open] Left out, it only asks. */
  async function send(open) {
    const network = await act({ type: "network", open });
    if (!network) return;
    toggle.checked = network.open;
    toggle.disabled = network.fixed || store.isCoGm;
    fill(status, describe(network));
  }

  /** The switch moves only once the daemon has agreed. @param {Event} event */
  function flip(event) {
    const open = toggle.checked;
    event.preventDefault();
    whileBusy(toggle, () => send(open));
  }

  const label = h("label", { class: "row switch" }, toggle, "Open Spellbridge to the home network");
  const node = panel("Home network", label, status, hint(LISTENERS), hint(FIREWALL));
  on("loaded", () => node.offsetParent && send());
  return { node, load: () => send() };
}
