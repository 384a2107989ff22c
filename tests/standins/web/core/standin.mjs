/** What tests see of the page and do to the browser. Foundry has none of this. */

const standin = { faces: [], rolls: [], animated: [], notifications: [] };
globalThis.standin = standin;

let held = null;
let slowest = 0;
const timers = new Map();
const shortened = new Map();
const { setTimeout: later, WebSocket: Socket } = globalThis;
let lastTimer = 0;

const whenAwake = (task) => (held ? held.push(task) : task());

function arm(id) {
  const timer = timers.get(id);
  const fire = () => {
    if (timers.get(id) !== timer || timer.fire !== fire) return;
    const wait = timer.since + Math.max(timer.delay, slowest) - performance.now();
    if (wait > 1) return void later(() => whenAwake(fire), Math.min(wait, 100));
    if (timer.repeats) {
      timer.since = performance.now();
      arm(id);
    } else timers.delete(id);
    timer.callback(...timer.args);
  };
  timer.fire = fire;
  later(() => whenAwake(fire), timer.delay);
}

const scheduler =
  (repeats) =>
  (callback, delay = 0, ...args) => {
    timers.set(++lastTimer, {
      callback,
      delay: shortened.get(delay) ?? delay,
      args,
      repeats,
      since: performance.now(),
    });
    arm(lastTimer);
    return lastTimer;
  };

globalThis.setTimeout = scheduler(false);
globalThis.setInterval = scheduler(true);
globalThis.clearTimeout = globalThis.clearInterval = (id) => void timers.delete(id);

globalThis.WebSocket = class WebSocket extends Socket {
  constructor(...args) {
    super(...args);
    for (const type of ["open", "message", "error", "close"]) {
      this.addEventListener(type, (event) => {
        if (!held || !event.isTrusted) return;
        event.stopImmediatePropagation();
        held.push(() => this.dispatchEvent(new event.constructor(type, event)));
      });
    }
  }
};

standin.freeze = () => {
  held ??= [];
};

let timeAsleep = 0;
const { now } = Date;
Date.now = () => now() + timeAsleep;

standin.thaw = async (ms) => {
  timeAsleep += ms;
  while (held?.length) {
    later(held.shift());
    await new Promise((resolve) => later(resolve));
  }
  held = null;
};

standin.skip = (ms) => {
  for (const timer of [...timers.values()]) {
    timer.since -= ms;
    whenAwake(timer.fire);
  }
};

/** From now on, a timer that is set for `ms` runs for `instead`. */
standin.shorten = (ms, instead) => void shortened.set(ms, instead);

standin.throttle = (ms) => {
  slowest = ms;
};

// Everyone but the host usually reaches Foundry over plain http, which is not a secure context.
if (new URLSearchParams(location.search).get("user") !== "gm") {
  delete Crypto.prototype.randomUUID;
  delete Crypto.prototype.subtle;
  delete Navigator.prototype.clipboard;
  delete Navigator.prototype.locks;
  Object.defineProperty(globalThis, "isSecureContext", { value: false });
}
