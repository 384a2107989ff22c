/** The sounds of alerts: the GM's own file where there is one, and otherwise a few synthesised notes. */

/**
 * @typedef {object} Tune
 * @property {OscillatorType} wave
 * @property {number[]} notes In semitones from the A at 440 Hz.
 * @property {number} gap Seconds from one note to the next.
 * @property {number} length Seconds that each note takes to fade.
 * @property {number} [bend] Semitones by which each note slides as it fades.
 */

/** @type {Record<string, Tune>} */
const TUNES = {
  cast: { wave: "sine", notes: [3, 7, 10, 15], gap: 0.07, length: 1.1 },
  strained: { wave: "triangle", notes: [-9, -3, -2], gap: 0.13, length: 1, bend: -0.4 },
  fizzled: { wave: "sawtooth", notes: [-5, -11, -18], gap: 0.11, length: 0.55, bend: -12 },
  lost: { wave: "triangle", notes: [-12, -18], gap: 0.2, length: 0.8, bend: -2 },
  pending: { wave: "sine", notes: [-12, -5, -12, -4], gap: 0.22, length: 0.9 },
  abandoned: { wave: "triangle", notes: [-2, -5, -9], gap: 0.16, length: 0.7 },
  ended: { wave: "sine", notes: [10, 3], gap: 0.18, length: 0.9 },
  surge: { wave: "triangle", notes: [-9, -3, 1, 7, 11, 17, 21], gap: 0.055, length: 0.7, bend: 5 },
};
export const MAX_SOUND_SECONDS = 10;
/** Of each note, low enough that a chord does not clip. */
const NOTE_GAIN = 0.2;

/** @param {number} semitones */
const hertz = (semitones) => 440 * 2 ** (semitones / 12);

/** @param {Tune} tune @param {AudioNode} output */
function synthesise({ wave, notes, gap, length, bend = 0 }, output) {
  const { context } = output;
  const softened = new BiquadFilterNode(context, { type: "lowpass", frequency: 2600 });
  softened.connect(output);
  for (const [place, note] of notes.entries()) {
    const start = context.currentTime + place * gap;
    const tone = new OscillatorNode(context, { type: wave });
    const loudness = new GainNode(context, { gain: 0 });
    tone.frequency.setValueAtTime(hertz(note), start).exponentialRampToValueAtTime(hertz(note + bend), start + length);
    loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(NOTE_GAIN, start + 0.015);
    loudness.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(loudness).connect(softened);
    tone.start(start);
    tone.stop(start + length);
  }
}

/** Rejects if the browser cannot play the file. @param {ArrayBuffer} file */
export const decodeSound = (file) => new OfflineAudioContext(1, 1, 48_000).decodeAudioData(file);

export class Sounds {
  /** @type {AudioContext | undefined} Made at the first sound, so that a silent overlay opens no audio device. */
  #context;
  /** @type {GainNode | undefined} */
  #playing;
  /** @type {Map<string, Promise<AudioBuffer | undefined>>} By cue. */
  #files = new Map();

  /** Fetches the GM's files ahead of their alerts. @param {[cue: string, address: string][]} files */
  load(files) {
    /** @param {string} address */
    const fetched = async (address) => decodeSound(await (await fetch(address)).arrayBuffer());
    /** @param {string} cue */
    const failed = (cue) => void console.error(`Spellbridge overlay: the file for "${cue}" cannot be played.`);
    this.#files = new Map(files.map(([cue, address]) => [cue, fetched(address).catch(() => failed(cue))]));
  }

  /** @param {string} cue @param {number} volume From 0 to 100. */
  async play(cue, volume) {
    this.stop();
    this.#context ??= new AudioContext();
    const context = this.#context;
    const output = new GainNode(context, { gain: volume / 100 });
    this.#playing = output;
    output.connect(context.destination);
    const buffer = await this.#files.get(cue);
    if (!buffer) return synthesise(TUNES[cue], output);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(output);
    source.start(0, 0, MAX_SOUND_SECONDS);
  }

  stop() {
    this.#playing?.disconnect();
    this.#playing = undefined;
  }
}
