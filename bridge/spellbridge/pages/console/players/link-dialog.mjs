import { select } from "/js-shim/core/forms/fields.mjs";
import { fill, h, hint, row } from "/pages/shared/elements.mjs";
import { act } from "../parts/act.mjs";
import { closingButton, openDialog } from "../parts/dialog.mjs";
import { revealButton, secretField } from "../parts/secret-field.mjs";

const QR_SHOWN_MS = 60_000;
const LOCAL_ONLY =
  "This link works only on the computer that runs Spellbridge. For a phone, first open Spellbridge to the home " +
  "network on the Players page, and then press Link again.";

/** The code is as secret as the link, so the page holds it only on request, and not for long. @param {string} qr */
function qrCode(qr) {
  const holder = h("div", { class: "qr" });
  const draw = (/** @type {boolean} */ shown) =>
    fill(holder, shown && h("img", { src: qr, alt: "QR code of the link" }));
  return [row(revealButton(draw, { what: "QR code", ms: QR_SHOWN_MS })), holder];
}

/** @param {{invite: string, name: string}} invitation */
export async function openLink({ invite, name }) {
  const addresses = (await act({ type: "network" }))?.addresses;
  if (!addresses) return;
  const choices = addresses.map((id) => ({ id, name: id }));
  const help = "If the link does not open on the other device, try another address.";
  const address = addresses.length > 1 ? select("This computer's address", choices, { help })() : undefined;
  const content = h("div", { class: "stack" });

  async function draw() {
    const answer = await act({ type: "invite_link", invite, address: address?.read() });
    if (!answer) return false;
    const warning = !answer.reachable && h("p", { class: "sb-warning" }, LOCAL_ONLY);
    const link = secretField("Invitation link", () => answer.link);
    return fill(content, warning, link, qrCode(answer.qr));
  }

  address?.node.addEventListener("input", draw);
  if (!(await draw())) return;
  const caution = hint(`Whoever has the link or the code can act as ${name}, so keep both off your stream.`);
  openDialog({
    title: `Link for ${name}`,
    body: [caution, address?.node, content],
    footer: [row(closingButton("Close"))],
  });
}
