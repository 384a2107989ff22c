// Sends each caster's portrait and her player's colour to the daemon, for the overlays.
import { casterId, isRehearsal } from "../caster-ids.mjs";
import { ownersOf } from "../foundry.mjs";
import { tabletop } from "./link.mjs";

const LONGEST_SIDE = 512;
const DEFAULT_IMAGE = "icons/svg/mystery-man.svg";

/** By caster id, the image and the colour that were last sent. @type {Map<string, string>} */
export const sentPortraits = new Map();

/** A small picture in base64, or "" for an image that a page may not read, such as a video or one on another site. @param {string} path */
async function smallPicture(path) {
  try {
    const image = Object.assign(new Image(), { crossOrigin: "anonymous", src: path });
    await image.decode();
    const scale = Math.min(1, LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
    const [width, height] = [image.naturalWidth, image.naturalHeight].map(
      (side) => Math.round(side * scale) || LONGEST_SIDE,
    );
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
    return canvas.toDataURL("image/webp").replace(/^.*?,/, "");
  } catch {
    return "";
  }
}

/** The image is loaded outside the queue, so that no cast waits for it. @param {ActorDoc} actor */
export async function sendPortrait(actor) {
  const caster = casterId(actor);
  const colour = String(ownersOf(actor)[0]?.color).match(/^#[0-9a-f]{6}$/i)?.[0] ?? "";
  const look = `${actor.img} ${colour}`;
  if (isRehearsal(actor) || sentPortraits.get(caster) === look) return;
  sentPortraits.set(caster, look);
  const picture = actor.img && actor.img !== DEFAULT_IMAGE ? await smallPicture(actor.img) : "";
  const request = { type: "set_look", caster, source: "tabletop", picture, colour };
  if (sentPortraits.get(caster) === look) await tabletop.run(() => tabletop.request(request));
}
