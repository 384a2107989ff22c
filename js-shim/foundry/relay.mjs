// Any browser asks, over Foundry's socket; the acting tab answers. Players hold no token.
/** @import { Intent } from "./adapter" */
/** @import { Packet, Reply } from "./packets" */
import { randomId } from "../core/connection.mjs";
import { gmIds, MODULE, untyped, users } from "./foundry.mjs";

const CHANNEL = `module.${MODULE}`;
const REPEAT_MS = 1000;
/** How long an asker waits before she is told that no answer has come. */
export const PATIENCE_MS = 2500;

/** @type {Map<string, (reply: Reply) => void>} */
const waiting = new Map();
/** False unless this tab acts. @type {(packet: Packet, user: UserDoc, send: (reply: Reply) => void) => boolean} */
let answer = () => false;

/** The server delivers it to these users alone. @param {object} packet @param {string[]} recipients */
const emit = (packet, recipients) => game.socket?.emit(CHANNEL, packet, { recipients });

/** @param {typeof answer} answerer */
export function answerWith(answerer) {
  answer = answerer;
}

export function listen() {
  // The server names the sender. Anything inside the packet may be forged.
  game.socket?.on(
    CHANNEL,
    (/** @type {Packet & {to?: string, reply?: Reply}} */ packet, /** @type {string} */ senderId) => {
      const sender = users().get(senderId);
      if (!sender || typeof packet?.ask !== "string") return;
      if (!packet.reply) {
        answer(packet, sender, (reply) => emit({ ask: packet.ask, to: senderId, reply }, [senderId]));
      } else if (sender.isGM && packet.to === game.user.id) waiting.get(packet.ask)?.(packet.reply);
    },
  );
}

/**
 * Ask until answered or stopped. Repeats are safe: the daemon books one `nonce` once.
 * @param {ActorDoc | undefined} actor @param {Intent} intent @param {string} nonce
 */
export function ask(actor, intent, nonce) {
  const packet = { ask: randomId(), uuid: actor?.uuid, nonce, intent };
  /** @type {(reply: Reply) => void} */
  let deliver;
  /** @type {Promise<Reply>} */
  const reply = new Promise((resolve) => {
    deliver = resolve;
    waiting.set(packet.ask, resolve);
  });
  // A disconnected socket would store the packet and send it after the caster had given up.
  const send = () => answer(packet, untyped(game.user), deliver) || (game.socket?.connected && emit(packet, gmIds()));
  const timer = setInterval(send, REPEAT_MS);
  send();
  return {
    reply,
    stop() {
      clearInterval(timer);
      waiting.delete(packet.ask);
    },
  };
}

/**
 * Asks something that a form shows in place. Undefined if no answer comes in time.
 * @param {ActorDoc} actor @param {Intent} intent @returns {Promise<Reply | undefined>}
 */
export async function inquire(actor, intent) {
  if (!game.users.activeGM) return undefined;
  const { reply, stop } = ask(actor, intent, randomId());
  /** @type {Promise<undefined>} */
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([reply, silence]).finally(stop);
}
