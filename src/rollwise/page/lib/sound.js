// Every sound is synthesised here, and none is made until the person turns sound on.

import { between } from "./motion.js";
import { setting } from "./settings.js";

let audio;

function fading(start, seconds, volume) {
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(volume, start + 0.004);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  gain.connect(audio.destination);
  return gain;
}

function tone(delay, seconds, from, to = from) {
  const start = audio.currentTime + delay;
  const wave = new OscillatorNode(audio, { type: "triangle" });
  wave.frequency.setValueAtTime(from, start);
  wave.frequency.exponentialRampToValueAtTime(to, start + seconds);
  wave.connect(fading(start, seconds, 0.09));
  wave.start(start);
  wave.stop(start + seconds);
}

/** The sound of a die hitting the table: a burst of noise, filtered to a pitch. */
function knock(delay, frequency, volume) {
  const start = audio.currentTime + delay;
  const buffer = new AudioBuffer({ length: 3000, sampleRate: audio.sampleRate });
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => between(-1, 1)),
    0,
  );
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const ring = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 5 });
  noise.connect(ring).connect(fading(start, 0.06, volume));
  noise.start(start);
}

function tune(gap, ...pitches) {
  for (const [at, pitch] of pitches.entries()) tone(at * gap, 0.4, pitch);
}

const SOUNDS = {
  throw() {
    for (const delay of [0, 0.16, 0.28, 0.37, 0.43]) {
      knock(delay + between(0, 0.04), between(1300, 2800), 0.7 - delay);
    }
  },
  tap: () => knock(0, 1100, 0.6),
  gain: () => tune(0.08, 659, 988),
  loss: () => tone(0, 0.45, 220, 110),
  fall: () => tone(0, 0.8, 660, 55),
  turn: () => tune(0.12, 523, 784),
  win: () => tune(0.12, 523, 659, 784, 1047),
};

export function sound(name) {
  if (audio && setting("sound")) SOUNDS[name]();
}

// Phones let audio start only during a tap, but most sounds are played later, when an answer comes.
// So every tap starts the audio.
function wake() {
  if (!setting("sound")) return;
  audio ??= new AudioContext();
  audio.resume();
}

addEventListener("click", wake, { capture: true });
addEventListener("settings", wake);
