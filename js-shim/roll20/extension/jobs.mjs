// Runs one job of the Mod's: finds the caster, puts her sheet, and makes the request in the asker's name.
/** @import { CasterState, Entry, Request, Sheet } from "../../core/protocol" */
/** @import { Tabletop } from "../../core/tabletop.mjs" */
/** @import { Intent, Job, Reply } from "../types" */
import { daemonIdOf, folded, roll20IdOf } from "../pipe/names.mjs";
import { cast } from "./casting.mjs";
import { refusalReply, replyTo, statusReply } from "./replies.mjs";

/** The sheet was read before the latest entry, so the job must be fetched again. */
export const STALE = Symbol("stale");

export class JobRunner {
  /** Why each caster's sheet could not be put. @type {Map<string, string>} */
  problems = new Map();
  /** @type {Map<string, {seq: number, text: string}>} */
  #lastPut = new Map();
  #tabletop;

  /** @param {Tabletop} tabletop */
  constructor(tabletop) {
    this.#tabletop = tabletop;
  }

  forget() {
    this.#lastPut.clear();
    this.problems.clear();
  }

  /** After these the daemon's copy of a sheet is no longer what was put. @param {Entry} entry */
  notice({ seq, kind, caster, effects = [] }) {
    const isChanged = ["put_caster", "remove_caster"].includes(kind) || effects.some(({ type }) => type === "change");
    if (caster && isChanged && seq !== this.#lastPut.get(caster.id)?.seq) this.#lastPut.delete(caster.id);
  }

  /** Resolves with nothing if an entry is the answer. @param {Job} job @param {number} [seen] @returns {Promise<Reply | typeof STALE | undefined>} */
  async run(job, seen) {
    const { intent, sheet, problem } = job;
    const refusal = sheet && (await this.#put(sheet, seen));
    if (refusal?.code === "stale_sheet") return STALE;
    // An undo, an amendment or a move of the clock is about no character.
    if (intent.request && !intent.character) return replyTo(intent, await this.#send(job, intent.request));
    const id = daemonIdOf(intent.character ?? "");
    const caster = refusal ? undefined : await (sheet ? this.#stateOf(id) : this.#fromConsole(intent));

    const fault = refusal ? `The sheet of ${sheet?.name} was refused. ${refusal.message}` : problem;
    if (caster) this.problems.delete(id);
    else if (fault) this.problems.set(id, fault);
    if (intent.type === "sync") {
      if (sheet && (await this.#fromConsole({ name: sheet.name, gm: true }))) {
        this.problems.set(
          id,
          `Roll20 uses the sheet of ${sheet.name}. Remove the other ${sheet.name} from the console.`,
        );
      }
      return undefined;
    }
    if (!caster) {
      const advice = refusal ? "" : `The console has no single caster named ${intent.name} to use instead.`;
      return refusalReply(intent, { message: `${fault ?? ""} ${advice}`.trim() });
    }
    const reply = await this.#act(job, caster);
    const { hidden, public: shown, running } = caster.standing;
    return reply && { ...reply, hidden, hasSecrets: !!shown || running.some(({ secret }) => secret) };
  }

  /** Resolves with the error, if there is one. @param {Sheet} sheet @param {number} [seen] */
  async #put({ id = "", ...sheet }, seen) {
    const text = JSON.stringify(sheet);
    if (this.#lastPut.get(id)?.text === text) return undefined;
    const answer = await this.#tabletop.request({ type: "put_caster", caster: { id, ...sheet }, seen });
    if (answer.type === "error") return answer;
    this.#lastPut.set(id, { seq: answer.seq, text });
    return undefined;
  }

  /** @param {string} caster @returns {Promise<CasterState>} */
  async #stateOf(caster) {
    return (await this.#tabletop.query({ type: "state", caster })).casters[0];
  }

  /** A player can rename her character, so a name never gets her a hidden caster. @param {Partial<Intent>} intent */
  async #fromConsole({ name, gm }) {
    const { casters } = await this.#tabletop.query({ type: "state" });
    const named = casters.filter(
      ({ standing }) => !roll20IdOf(standing.id) && (gm || !standing.hidden) && folded(standing.name) === folded(name),
    );
    return named.length === 1 ? named[0] : undefined;
  }

  /** @param {Job} job @param {CasterState} caster */
  async #act(job, caster) {
    const { intent, onTurn } = job;
    const { type, request, secret, fields, player = "", posted } = intent;
    const { id } = caster.standing;
    if (type === "status") return statusReply(caster);
    if (request) {
      const turn = request.type === "end_spell" ? { on_turn: onTurn } : {};
      return replyTo(intent, await this.#send(job, { ...request, ...fields, ...turn }, id));
    }
    const origin = { player, posted: posted ? "yes" : "" };
    const common = { caster: id, secret: secret || undefined, origin, made: intent.late ? intent.made : undefined };
    if (type !== "cast") return replyTo(intent, await this.#send(job, { type, ...common, ...fields }, id));
    const castable = await this.#tabletop.query({ type: "castable", caster: id });
    const reply = await cast(intent, caster.standing, castable, (each) => this.#send(job, { ...each, ...common }, id));
    return reply && { ...reply, resume: { ...reply.resume, granted: intent.gm ? favoursOf(intent) : intent.granted } };
  }

  /**
   * The id is the intent's, so one that is fetched twice is booked once. The daemon decides what a player may do.
   * @param {Job} job
   * @param {Request} request
   * @param {string} [caster] The caster whom the asker controls.
   */
  #send({ intent, playerName }, request, caster) {
    const granted = [...(intent.granted ?? []), ...(intent.late ? ["settle"] : [])];
    const player = { name: playerName?.slice(0, 100) || "A player", casters: caster ? [caster] : [], granted };
    return this.#tabletop.request({ ...request, id: daemonIdOf(intent.id), player: intent.gm ? undefined : player });
  }
}

/** What the GM put into a cast still holds when its player gives the next answer. @param {Intent} intent */
const favoursOf = ({ options, fields }) =>
  /** @type {const} */ (["free", "waive"]).filter((each) => each in { ...options, ...fields });
