/** The player's page: it finds the invitation's token, and draws the tab that she has chosen. */

/** @import { Child } from "/js-shim/core/forms/dom.mjs" */
/** @import { OwnCaster } from "./game.mjs" */
import { WRONG_TOKEN } from "/js-shim/core/connection.mjs";
import { button, fill, h } from "/js-shim/core/forms/dom.mjs";
import { invitationToken, load, save } from "/pages/shared/saved.mjs";
import { cardsView, showAnswer } from "./cards.mjs";
import { Game } from "./game.mjs";
import { linkStatus } from "./link-status.mjs";
import { closePanel } from "./panel.mjs";
import { restView } from "./resting.mjs";
import { LONG_LIST, spellsView } from "./spells.mjs";
import { partyView, standingView } from "./standings.mjs";

const NEW_LINK = "Ask the GM for your link or QR code, and open it on this phone.";

/** @param {string} title @param {string} text */
function showNotice(title, text) {
  closePanel();
  fill(document.body, h("main", { class: "notice" }, h("h1", {}, title), h("p", {}, text)));
}

/** @param {Game} game */
function play(game) {
  const status = linkStatus(game);
  const header = h("header");
  const view = h("div", { class: "view" });
  const search = h("input", { type: "search", placeholder: "Find a spell", "aria-label": "Find a spell", input: draw });
  const searchBox = h("div", { class: "sb-form", hidden: true }, search);
  const main = h("main", {}, searchBox, view);
  /** @type {Record<string, (caster: OwnCaster) => Child[]>} */
  const tabs = {
    Spells: (caster) => spellsView(game, caster, searchBox.hidden ? "" : search.value),
    Cards: () => cardsView(game),
    Rest: (caster) => restView(game, caster),
    Party: () => partyView(game),
  };
  const tabButtons = Object.keys(tabs).map((name) => button(name, () => choose({ tab: name }), { class: "tab" }));
  let chosen = { tab: "Spells", caster: load("player.caster") };
  let drawn = "";

  /** @param {Partial<typeof chosen>} change */
  function choose(change) {
    chosen = { ...chosen, ...change };
    save("player.caster", chosen.caster);
    draw();
    main.scrollTo(0, 0);
  }

  function draw() {
    const { state, welcome, lastClose } = game.connection;
    if (state === "refused")
      return showNotice("This link no longer works", lastClose.code === WRONG_TOKEN ? NEW_LINK : lastClose.reason);
    if (welcome && welcome.role !== "player") {
      game.connection.close();
      return showNotice("This is not a player's link", NEW_LINK);
    }
    status.update();
    for (const one of tabButtons) one.setAttribute("aria-current", String(one.textContent === chosen.tab));
    // Redrawing for news that changes nothing here would take a button from under her thumb.
    const party = chosen.tab === "Party" && [...game.party.values()];
    const wanted = JSON.stringify([game.revision, game.referral, chosen, search.value, party]);
    if (wanted !== drawn && game.casters) drawCaster(game.casters);
    drawn = wanted;
    for (const one of document.querySelectorAll("[data-sends]")) one.toggleAttribute("disabled", !game.outbox.isFree);
  }

  /** @param {OwnCaster[]} casters */
  function drawCaster(casters) {
    const caster = casters.find(({ sheet }) => sheet.id === chosen.caster) ?? casters[0];
    searchBox.hidden = !(chosen.tab === "Spells" && caster?.castable.offers.length > LONG_LIST);
    if (!caster) {
      fill(header, h("h1", { dir: "auto" }, game.connection.welcome?.name));
      const waiting = h("p", {}, "None of your casters is at this table yet. They appear here once the GM adds them.");
      return fill(view, chosen.tab === "Party" ? partyView(game) : waiting);
    }
    const switches = casters.map(({ sheet: { id, name } }) =>
      button(name, () => choose({ caster: id }), { "aria-pressed": String(id === caster.sheet.id) }),
    );
    document.title = `${caster.sheet.name} · Spellbridge`;
    fill(header, casters.length > 1 && h("div", { class: "switches" }, switches), standingView(caster.standing));
    const fault = game.fault || caster.fault;
    fill(view, fault && h("p", { class: "status", role: "alert" }, fault), tabs[chosen.tab](caster));
  }

  fill(document.body, header, main, status.element, h("nav", {}, tabButtons));
  game.addEventListener("change", draw);
  game.addEventListener("answer", (event) => {
    const { answer, sent } = /** @type {CustomEvent} */ (event).detail;
    showAnswer(game, answer, sent);
  });
  document.addEventListener("visibilitychange", () => document.hidden || game.wake());
  addEventListener("online", () => game.wake());
  game.connection.open();
}

const token = invitationToken("player");
if (token) play(new Game(token));
else showNotice("You need an invitation", NEW_LINK);
