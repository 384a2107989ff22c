// The dialog behind the light: the address, pairing, and the way to the test, the party, the rehearsal and handing back.
import { obtainToken, PROTOCOL, socketUrl } from "../../core/connection.mjs";
import { choose } from "../dialogs.mjs";
import { html, inform, t, warn } from "../foundry.mjs";
import { isPaired, savedLink } from "../pairing.mjs";
import { linkState, saveLink } from "./link.mjs";
import { prepareToPair } from "./world-settings.mjs";

const TURNED_DOWN = [4400, 4403, 4429];

export async function openSetup() {
  const state = linkState();
  const isLinked = state === "acting" || state === "standby";
  const { address } = savedLink();
  const content = html`<p>${t(`Light.${state}.Hint`)}</p>
    <label>${t("Setup.Address")} <input type="text" name="address" value="${address}"></label>
    ${!isLinked && html`<label>${t("Setup.Table")} <input type="text" name="table" placeholder="${t("Setup.TableHint")}"></label>`}`;
  const actions = isLinked
    ? ["party", "rehearse", "test", "pair"]
    : state === "offline"
      ? ["test", "pair"]
      : ["pair", "test"];
  if (isPaired() || state === "handedBack") actions.push("handBack");
  const chosen = await choose("Spellbridge", content, actions, { width: 480 });
  if (!chosen) return;
  try {
    socketUrl(chosen.address);
  } catch {
    warn(t("Setup.BadAddress", chosen));
    return openSetup();
  }
  if (chosen.address !== address) await saveLink({ address: chosen.address });
  if (chosen.action === "party") await (await import("./party-list.mjs")).openParty();
  if (chosen.action === "rehearse") await (await import("./rehearsal/rehearse.mjs")).rehearse();
  if (chosen.action === "handBack") await (await import("./hand-back.mjs")).handBack();
  if (chosen.action === "test") await test();
  if (chosen.action === "pair") await pair(chosen.table?.trim() || undefined);
}

const test = async () => (await import("./diagnosis.mjs")).openDiagnosis();

/** Both ends show one short code, and the GM approves it in the console. @param {string} [table] */
async function pair(table) {
  const isFirst = !isPaired();
  const over = new AbortController();
  const { signal } = over;
  const onCode = async (/** @type {string} */ code) => {
    const content = html`<p>${t("Setup.Approve")}</p><p class="spellbridge-code">${code}</p>`;
    await choose(t("Button.pair"), content, ["cancel"], { signal });
    over.abort();
  };
  try {
    const first = { type: "pair", protocol: PROTOCOL, name: game.world.title.slice(0, 60), table };
    const paired = await obtainToken(socketUrl(savedLink().address), first, { onCode, signal });
    if (isFirst) await prepareToPair();
    await saveLink({ token: paired.token });
    inform(t("Setup.Paired", { table: paired.table }));
  } catch (error) {
    if (signal.aborted) return;
    const { cause, message } = /** @type {Error} */ (error);
    if (TURNED_DOWN.includes(Number(cause))) warn(t("Setup.TurnedDown", { reason: message }));
    else test();
    return;
  } finally {
    over.abort();
  }
  if (!isFirst) return;
  await (await import("./party-list.mjs")).openParty();
  await (await import("./rehearsal/rehearse.mjs")).offerRehearsal("Paired");
}
