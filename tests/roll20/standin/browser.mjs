// Runs the extension's real service worker without a browser. Chromium runs it, with the content script, in test_chromium.py.
import { pathToFileURL } from "node:url";
import { print, serve } from "./orders.mjs";

const [workerFile, version] = process.argv.slice(2);

function event() {
  const listeners = [];
  return {
    addListener: (listener) => listeners.push(listener),
    // Whatever crosses between the parts of an extension is copied as JSON.
    fire(value = null) {
      for (const listener of listeners) listener(value?.postMessage ? value : JSON.parse(JSON.stringify(value)));
    },
  };
}

function storageArea() {
  const [values, onChanged] = [{}, event()];
  return {
    values,
    onChanged,
    get: async (key) => ({ [key]: values[key] }),
    async set(changes) {
      Object.assign(values, JSON.parse(JSON.stringify(changes)));
      onChanged.fire();
    },
  };
}

globalThis.chrome = {
  runtime: { getManifest: () => ({ version }), onConnect: event(), onMessage: event() },
  storage: { local: storageArea(), session: storageArea() },
  action: { setBadgeText() {} },
};

// Timers run in real time, and a test can also make them run early.
const timers = new Map();
const { setTimeout: realSetTimeout, clearTimeout: realClearTimeout } = globalThis;
globalThis.setTimeout = (callback, ms) => {
  const fire = () => {
    clearTimeout(timer);
    callback();
  };
  const timer = realSetTimeout(fire, ms);
  timers.set(timer, { fire, caller: new Error().stack.split("\n")[2] });
  return timer;
};
globalThis.clearTimeout = (timer) => {
  timers.delete(timer);
  realClearTimeout(timer);
};

const tabs = new Map();
await import(pathToFileURL(workerFile));

await serve({
  pair: ({ paired }) => void chrome.storage.local.set({ paired }),
  status: () => chrome.storage.session.values.status?.text ?? "",
  open({ tab }) {
    const port = { onMessage: event(), onDisconnect: event(), alarm: "" };
    port.postMessage = ({ lines = [], alarm = port.alarm }) => {
      port.alarm = alarm;
      for (const text of lines) print({ typed: { tab, text } });
    };
    tabs.set(tab, port);
    chrome.runtime.onConnect.fire(port);
  },
  close({ tab }) {
    tabs.get(tab)?.onDisconnect.fire();
    tabs.delete(tab);
  },
  tell: ({ tab, news }) => tabs.get(tab)?.onMessage.fire(news),
  alarm: ({ tab }) => tabs.get(tab).alarm,
  /** Ends now every wait that this source file began. */
  hurry({ file }) {
    for (const [timer, waiting] of [...timers]) if (waiting.caller.includes(file) && timers.has(timer)) waiting.fire();
  },
});
