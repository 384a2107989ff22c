/** The producer's page. Her token opens only the public view, so nothing here needs hiding from a camera. */

/** @import { FromDaemon, Presence, Request } from "/js-shim/core/protocol" */
import { Connection, socketUrl } from "/js-shim/core/connection.mjs";
import { button, fill, h, hint, ignoreSecondClick, panel } from "/pages/shared/elements.mjs";
import { NOT_ANSWERING } from "/pages/shared/format.mjs";
import { invitationToken, save } from "/pages/shared/saved.mjs";
import { VIEWS } from "../overlay/options.mjs";
import { PublicLog } from "./public-log.mjs";

const NEW_LINK = "Ask the GM for a producer's link, from the Players page of the console.";

/** @param {string} title */
const showNotice = (title) => fill(document.body, h("main", { class: "stack" }, h("h1", {}, title), hint(NEW_LINK)));

/** @param {Presence} presence */
function sourceRows({ sources = [], feeds }) {
  const rows = sources.map(({ view, design, fault }) => {
    const shows = VIEWS.find(({ id }) => id === view)?.name;
    return fault
      ? h("li", { class: "problem" }, fault)
      : h("li", {}, design && h("b", {}, h("bdi", {}, design), ": "), shows);
  });
  if (!rows.length) rows.push(h("li", { class: "problem" }, "No overlay is connected."));
  if (feeds) rows.push(h("li", { class: "hint" }, `Stream tools that read the feed: ${feeds}`));
  return rows;
}

/** @param {string} token */
function start(token) {
  let isBlank = false;
  const log = new PublicLog();
  const heading = h("h1", { dir: "auto" }, "Spellbridge");
  const state = h("p", { role: "status" }, "Connecting…");
  const answerText = h("p", { role: "status" });
  const sources = h("ul");
  const blank = button("Blank overlays", () => send({ type: "blank", on: !isBlank }));
  const testAlert = button("Send a test alert", () => send({ type: "test_alert" }, "Test alert sent."));
  const controls = h("div", { class: "row controls" }, blank, testAlert);

  /** @param {Request} request */
  async function send(request, done = "") {
    const answer = await connection.request(request).catch(() => ({ message: "That may not have gone through." }));
    answerText.textContent = answer.message ?? done;
  }

  function drawState() {
    const isOpen = connection.state === "open";
    state.textContent = !isOpen
      ? NOT_ANSWERING
      : isBlank
        ? "The overlays are blanked."
        : "The overlays are not blanked.";
    state.className = !isOpen ? "problem" : isBlank ? "on-air blanked" : "on-air";
    blank.textContent = isBlank ? "Blanked: show overlays" : "Blank overlays";
    blank.className = isBlank ? "warning" : "primary";
    blank.disabled = testAlert.disabled = !isOpen;
    if (!isOpen) fill(sources, h("li", { class: "hint" }, "Unknown until Spellbridge answers."));
  }

  /** @param {FromDaemon} message */
  function receive(message) {
    if (message.type === "presence") fill(sources, sourceRows(message));
    if (message.type === "event") log.add([message]);
    if ((message.type === "snapshot" || message.type === "event") && message.blank != null) {
      isBlank = message.blank;
      drawState();
    }
  }

  async function onState() {
    const { state, welcome } = connection;
    if (state === "refused") return showNotice("This link no longer works");
    if (state !== "open") return welcome && drawState();
    if (welcome?.role !== "producer") {
      connection.close();
      save("producer.token", undefined);
      return showNotice("This is not a producer's link");
    }
    heading.textContent = welcome.table;
    log.clear();
    log.add((await connection.request({ type: "public_log" }).catch(() => ({}))).lines ?? []);
  }

  const connection = new Connection({
    url: socketUrl(location.origin),
    token,
    // Any other role's token gets no more than the public view under this name.
    client: "overlay",
    onMessage: (message) => receive(/** @type {FromDaemon} */ (message)),
    onState,
  });
  const panels = [
    panel("Controls", state, controls, answerText),
    panel("Live overlays", sources),
    panel("Public log", log.node),
  ];
  fill(document.body, h("main", { class: "stack" }, heading, panels));
  blank.disabled = testAlert.disabled = true;
  connection.open();
}

addEventListener("click", ignoreSecondClick, true);
const token = invitationToken("producer");
if (token) start(token);
else showNotice("You need an invitation");
