// What the Cast button opens: the caster's pools and lasting spells, and whatever the daemon says that she can do.
/** @import { Offer } from "../../../core/protocol" */
import { castForm } from "../../../core/forms/cast-form.mjs";
import { button, facts, fill, h, hint, uniqueId } from "../../../core/forms/dom.mjs";
import { nameOf } from "../../casters.mjs";
import { perform } from "../../casting.mjs";
import { onActorChange, t } from "../../foundry.mjs";
import { CAN_WAIT, rest } from "../../owed.mjs";
import { inquire } from "../../relay.mjs";
import { savedOffers } from "../../sheet-fields.mjs";
import { showPanel } from "../../sheet-panel.mjs";
import { FormWindow } from "./form-window.mjs";

/** What each actor last cast in this tab, which is offered first. @type {Map<string, string>} */
const lastUsed = new Map();

const awayMessage = () => t(game.users.activeGM ? "Away.Daemon" : "Away.Gm");

/** The daemon's figures, with their working. @param {ActorDoc} actor */
function figures(actor) {
  const box = h("div");
  const fold = h("details", {}, h("summary", {}, t("Window.Figures")), box);
  fold.addEventListener("toggle", async () => {
    if (!fold.open) return;
    const answer = await inquire(actor, { type: "review" });
    const review = answer?.type === "review" ? answer : undefined;
    fill(box, review?.figures ? facts(review.figures) : hint(review?.fault ?? awayMessage()));
  });
  return fold;
}

/** @param {Offer[]} offers */
function optionGroups(offers) {
  const label = (/** @type {Offer} */ { name, price, note }) =>
    price || note ? `${name} (${[price, note].filter(Boolean).join(", ")})` : name;
  return [...new Set(offers.map(({ group }) => group))].map((name) => {
    const options = offers.map((offer) => offer.group === name && h("option", { value: offer.id }, label(offer)));
    return h("optgroup", { label: name }, options);
  });
}

/** Rests of each length that the table's rules give anything for. @param {ActorDoc} actor @param {string[]} rests */
function restButtons(actor, rests) {
  const hours = h("input", { type: "number", min: 1, max: 24, value: 1, "aria-label": t("Window.Hours") });
  const restForHours = () => hours.reportValidity() && rest(actor, { hours: Number(hours.value) || 1 });
  return [
    button(t("Window.Rest"), () => rest(actor)),
    rests.includes("short") && button(t("Window.ShortRest"), () => rest(actor, { length: "short" })),
    rests.includes("hours") &&
      h("span", { class: "spellbridge-hours" }, hours, button(t("Window.HourlyRest"), restForHours)),
  ];
}

/** @param {ActorDoc} actor */
export function openCast(actor) {
  const key = `cast ${actor.uuid}`;
  if (FormWindow.recall(key)) return;
  const [panel, details, rests] = [h("div"), h("div"), h("span", { class: "spellbridge-rests" })];
  const picker = h("select", { id: uniqueId(), input: pick });
  const go = h("button", { type: "submit" }, t("Button.cast"));
  let castable = savedOffers(actor);
  /** @type {{offer: Offer, description: string, form: ReturnType<typeof castForm>} | undefined} */
  let picked;
  let isAway = false;

  /** Without a quote, a cast can still be settled later, and a player's refusal can be passed on to the GM. */
  function canGo() {
    const { form, offer } = picked ?? {};
    return form?.isReady() || form?.refusal()?.waivable || (isAway && CAN_WAIT.includes(String(offer?.request.type)));
  }

  /** @param {Offer} offer @param {{type: string}} request */
  const intentFor = (offer, request) => ({ name: offer.name, ...request, item: offer.id });

  /** @param {Offer} offer @param {{type: string}} request */
  async function quote(offer, request) {
    const answer = await inquire(actor, intentFor(offer, request));
    isAway = !answer;
    return answer ?? { type: "error", message: awayMessage() };
  }

  /** Keeps the form if its offer has not changed, since the user may be in the middle of it. */
  function pick() {
    const offer = castable.offers.find(({ id }) => id === picker.value);
    // The chat's mode says who sees a cast, and in Foundry nobody types dice.
    const fields =
      castable.forms[offer?.form ?? ""]?.filter(({ kind, path }) => kind !== "dice" && path[0] !== "secret") ?? [];
    const description = JSON.stringify([offer?.id, offer?.request, fields]);
    if (description === picked?.description) return picked.form.refresh();
    const onChange = () => go.toggleAttribute("disabled", !canGo());
    const entered = picked?.offer.id === offer?.id ? picked?.form.entered() : undefined;
    const options = { fields, isGm: game.user.isGM, onChange, entered };
    picked = offer && {
      offer,
      description,
      form: castForm({ ...options, offer, quote: (request) => quote(offer, request) }),
    };
    fill(details, picked?.form.element ?? hint(isAway ? awayMessage() : t("Window.Empty")));
    return onChange();
  }

  function draw() {
    showPanel(actor, panel);
    const wanted = picker.value || lastUsed.get(actor.uuid);
    const list = h("select", {}, optionGroups(castable.offers));
    if (list.innerHTML !== picker.innerHTML) fill(picker, ...list.children);
    picker.value = (castable.offers.find(({ id }) => id === wanted) ?? castable.offers[0])?.id ?? "";
    if (rests.dataset.lengths !== String(castable.rests)) fill(rests, restButtons(actor, castable.rests));
    rests.dataset.lengths = String(castable.rests);
    pick();
  }

  /** A non-player caster has no saved offers until she has been put, which asking for them does. */
  async function load() {
    const answer = await inquire(actor, { type: "castable" });
    isAway = !answer;
    app.complain(answer?.type === "error" ? answer.message : undefined);
    if (answer?.type === "castable") castable = answer;
    draw();
  }

  async function submit() {
    if (!picked || !canGo()) return;
    const { offer, form } = picked;
    lastUsed.set(actor.uuid, offer.id);
    const { works, outcome } = await perform(actor, intentFor(offer, form.request()), { showReply: form.show });
    // After a refusal or a change of mind, the choices are still there to be mended.
    if (works || outcome) await app.close();
  }

  const edit = async () => (await import("./sheet-window.mjs")).openSheet(actor);
  const choice = h("div", { class: "field" }, h("label", { for: picker.id }, t("Window.Offer")), picker);
  /** @type {FormWindow} */
  const app = new FormWindow({
    key,
    title: t("Window.Casts", { name: nameOf(actor) }),
    width: 720,
    body: [panel, choice, details, figures(actor)],
    buttons: [go, rests, button(t("Window.Edit"), edit)],
    submit,
  });
  function follow() {
    castable = savedOffers(actor);
    draw();
  }
  onActorChange(actor, follow, app.signal);
  // The form asks again until an answer comes.
  const retry = setInterval(() => isAway && load(), 3000);
  app.signal.addEventListener("abort", () => clearInterval(retry));
  draw();
  load();
  app.render({ force: true });
}
