// A strict stand-in for Roll20's Mod sandbox.
import vm from "node:vm";
import { print, serve } from "./orders.mjs";
import { defaultOf, recalculate } from "./sheets.mjs";

const BARS = [1, 2, 3, 4].flatMap((n) => ["value", "max", "link"].map((part) => [`bar${n}_${part}`, ""]));
const BLANKS = {
  campaign: { turnorder: "", initiativepage: false },
  player: { _displayname: "" },
  character: { name: "", controlledby: "", archived: false },
  attribute: { _characterid: "", name: "", current: "", max: "" },
  graphic: { represents: "", statusmarkers: "", ...Object.fromEntries(BARS) },
};
const CHAT_SYNTAX = /\[\[|[@%?&^]\{|\{\{|\]\(|[\n\r*`]|(^|\s)#(?![\da-f]{6};)\w/;

const objects = new Map();
const workers = { waiting: [], done: [], held: false };
let [handlers, timers, state, ahead, isRunning] = [[], [], {}, 0, false];

/** On Roll20 a script cannot catch these. */
function crash(why) {
  isRunning = false;
  print({ crash: why });
}

function run(callback, ...values) {
  try {
    if (isRunning) callback(...values);
  } catch (error) {
    crash(error.stack);
  }
}

function emit(event, subject) {
  for (const [name, handler] of handlers) if (name === event) run(handler, subject);
}

function assign(record, values) {
  for (const [key, value] of Object.entries(values)) {
    if (!(key in record)) crash(`A ${record._type} has no ${key}`);
    if (value === undefined || Number.isNaN(value) || typeof value === "object") crash(`${key} was set to ${value}`);
    record[key] = value;
  }
}

function create(_type, values) {
  const record = {
    _id: values._id ?? `-Obj${objects.size}_${Math.random().toString(36).slice(2)}`,
    _type,
    ...BLANKS[_type],
  };
  assign(record, values);
  objects.set(record._id, record);
  return record;
}

const find = (wanted) =>
  [...objects.values()].filter((each) => Object.entries(wanted).every(([k, v]) => each[k] === v));

function sheetOf(_characterid) {
  const all = () => find({ _type: "attribute", _characterid });
  const named = (name) => all().find((each) => each.name.toLowerCase() === name.toLowerCase());
  return {
    kind: objects.get(_characterid)?.kind,
    all,
    named,
    get: (name) => named(name)?.current,
    set: (name, current) => Object.assign(named(name) ?? create("attribute", { _characterid, name }), { current }),
  };
}

function runWorkers() {
  if (workers.held) return;
  for (const { _characterid, name } of workers.waiting.splice(0)) recalculate(sheetOf(_characterid), name, "api");
  for (const callback of workers.done.splice(0)) run(callback);
}

const wrap = (record) =>
  record && {
    id: record._id,
    get: (key) => (key in BLANKS[record._type] ? record[key] : crash(`A ${record._type} has no ${key}`)),
    set: (values) => assign(record, values),
    setWithWorker(values) {
      assign(record, values);
      workers.waiting.push(record);
      setImmediate(runWorkers);
    },
  };

/**
 * Roll20 does not publish how it picks among names that begin alike, so this takes the least helpful: the newest player
 * or character whose name begins as given. A whisper to a character reaches those who control it.
 */
function readersOf(target) {
  if (target === "gm") return "gm";
  const found = [...objects.values()].findLast(
    (each) =>
      ["player", "character"].includes(each._type) && (each._displayname ?? each.name).toLowerCase().startsWith(target),
  );
  return found?._type === "character" ? found.controlledby || "gm" : found?._id;
}

function deliver(playerid, text, noarchive = false) {
  const [, quoted, bare, rest] = /^\/w (?:"([^"]*)"|(\S+)) (.*)$/s.exec(text) ?? [];
  const target = (quoted ?? bare)?.toLowerCase();
  const to = target && readersOf(target);
  if (target && !to) return crash(`There is nobody called ${target}`);
  const [, rolltemplate, fields] = /^\s*&\{template:(\w+)\}(.*)$/s.exec(rest ?? text) ?? [];
  const content = fields ?? rest ?? text;
  const type = to ? "whisper" : text.startsWith("!") ? "api" : "general";
  print({ chat: { playerid, type, to, content, rolltemplate, noarchive } });
  return { playerid, type, content, rolltemplate };
}

const campaign = create("campaign", { _id: "campaign" });

const api = {
  Campaign: () => wrap(campaign),
  on: (event, handler) => handlers.push([event, handler]),
  log: (text) => print({ log: text }),
  findObjs: (wanted) => find(wanted).map(wrap),
  getObj: (_type, _id) => wrap(find({ _type, _id })[0]),
  createObj: (type, values) =>
    objects.has(values._characterid) ? wrap(create(type, values)) : crash("No such character"),
  getAttrByName: (id, name) => sheetOf(id).get(name) ?? defaultOf(sheetOf(id), name),
  playerIsGM: (id) => id.startsWith("gm"),
  onSheetWorkerCompleted: (callback) => workers.done.push(callback),
  setTimeout: (callback, ms) => timers.push({ callback, at: ahead + ms }),
  sendChat(speaker, text, _callback, options) {
    if (CHAT_SYNTAX.test(`${speaker} ${text}`)) return crash(`Chat syntax in ${text}`);
    const message = deliver("API", text, options?.noarchive);
    setImmediate(() => emit("chat:message", message));
  },
};

const ORDERS = {
  /** Also a restart: only the objects and what JSON keeps of `state` survive. */
  start({ script, saved = state }) {
    [handlers, timers, state, isRunning] = [[], [], JSON.parse(JSON.stringify(saved)), true];
    const context = vm.createContext({ ...api, state, Date: { now: () => Date.now() + ahead } });
    const before = Object.keys(context).length;
    run(() => vm.runInContext(script, context));
    if (Object.keys(context).length > before) crash("The script left a name in the scope that all scripts share");
    for (const record of objects.values()) emit(`add:${record._type}`, wrap(record));
    emit("ready");
  },
  /** An empty game, for the next test. */
  reset() {
    ORDERS.load({ records: [] });
    Object.assign(campaign, BLANKS.campaign);
    Object.assign(workers, { waiting: [], done: [], held: false });
    [handlers, timers, state, ahead, isRunning] = [[], [], {}, 0, false];
  },
  stop() {
    isRunning = false;
  },
  /** Timers run only when a test says so. */
  advance({ ms }) {
    ahead += ms;
    const due = timers.filter(({ at }) => at <= ahead);
    timers = timers.filter((timer) => !due.includes(timer));
    for (const { callback } of due) run(callback);
  },
  hold_workers({ held }) {
    workers.held = held;
    runWorkers();
  },
  say({ player, text, selected }) {
    for (const line of text.split("\n")) {
      const message = deliver(player, line);
      if (message.type === "api" && selected) message.selected = selected.map((_id) => ({ _id, _type: "graphic" }));
      emit("chat:message", message);
    }
  },
  add({ type, values, kind }) {
    const record = Object.assign(create(type, values), kind && { kind });
    emit(`add:${type}`, wrap(record));
    return record._id;
  },
  change({ id, values, by_script }) {
    assign(objects.get(id), values);
    // What a script changes fires no event.
    if (by_script) return;
    const record = objects.get(id);
    for (const key of Object.keys(values)) emit(`change:${record._type}:${key}`, wrap(record));
    emit(`change:${record._type}`, wrap(record));
  },
  remove: ({ id }) => [...find({ _characterid: id }), objects.get(id)].map(({ _id }) => objects.delete(_id)),
  /** As a player does on the sheet. A pair is the current value and the maximum. */
  edit({ character, attributes }) {
    const sheet = sheetOf(character);
    for (const [name, value] of Object.entries(attributes)) {
      const [current, max] = [value].flat();
      const record = Object.assign(sheet.set(name, current), max && { max });
      recalculate(sheet, name, "player");
      emit("change:attribute", wrap(record));
    }
  },
  attributes: ({ character }) =>
    Object.fromEntries(find({ _characterid: character }).map((each) => [each.name, each.current])),
  object: ({ id }) => objects.get(id),
  state: () => state,
  /** Replaces the game's objects with those of a saved game. */
  load({ records }) {
    for (const { _id, _type } of [...objects.values()]) if (_type !== "campaign") objects.delete(_id);
    for (const record of records) objects.set(record._id, record);
  },
};

await serve(ORDERS);
