/** Choosing a picture or a sound, and making it ready to send. The daemon checks it again. */

import { h } from "/pages/shared/elements.mjs";
import { decodeSound, MAX_SOUND_SECONDS } from "../../overlay/sounds.mjs";
import { fileButton } from "../parts/files.mjs";
import { notify } from "../parts/notices.mjs";

const MAX_SOUND_BYTES = 1024 * 1024;
const MAX_PICTURE_BYTES = 25 * 1024 * 1024;
/** A photograph is shrunk to this before it is sent, so that it fits in a message. */
const SENT_SIDE = 480;

class Unusable extends Error {}

/** @param {string} dataUrl */
const base64Of = (dataUrl) => dataUrl.slice(dataUrl.indexOf(",") + 1);

/** @param {File} file */
export async function readPicture(file) {
  if (file.size > MAX_PICTURE_BYTES) throw new Unusable("A picture may be at most 25 MB.");
  const picture = await createImageBitmap(file).catch(() => {
    throw new Unusable("It is not a PNG, JPEG, WebP or GIF picture.");
  });
  return encodePicture(picture);
}

/** @param {ImageBitmap | HTMLImageElement} picture */
export function encodePicture(picture) {
  const shrink = Math.min(1, SENT_SIDE / Math.max(picture.width, picture.height));
  const canvas = h("canvas", { width: Math.ceil(picture.width * shrink), height: Math.ceil(picture.height * shrink) });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return base64Of(canvas.toDataURL());
}

/** @param {File} file @returns {Promise<string>} */
export async function readSound(file) {
  if (file.size > MAX_SOUND_BYTES) throw new Unusable("A sound may be at most 1 MB.");
  const sound = await decodeSound(await file.arrayBuffer()).catch(() => {
    throw new Unusable("It is not a WAV, Ogg or MP3 sound.");
  });
  if (sound.duration > MAX_SOUND_SECONDS) throw new Unusable(`A sound may last at most ${MAX_SOUND_SECONDS} seconds.`);
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((resume) => reader.addEventListener("load", resume));
  return base64Of(String(reader.result));
}

/**
 * @param {string} label
 * @param {{accept: string, read: (file: File) => Promise<string>, send: (base64: string) => unknown}} upload
 */
export function uploadButton(label, { accept, read, send }) {
  const upload = fileButton(label, { accept }, async ([file]) => {
    try {
      await send(await read(file));
    } catch (fault) {
      const why = fault instanceof Unusable ? fault.message : "It could not be read.";
      notify(`${file.name} was not used. ${why}`, "bad");
    }
  });
  upload.className = "small";
  return upload;
}
