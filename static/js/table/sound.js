// The table's sounds, made on the spot from oscillators and noise, and its buzz.

import { wants } from "../site.js";

const [C, E, G, HIGH_C] = [523, 659, 784, 1047];
let audio;

/** Browsers let a page make sound only once it has been touched. */
function wake() {
  if (wants("sound")) (audio ??= new AudioContext()).resume();
}

function strike(source, after, length, loudness) {
  const start = audio.currentTime + after;
  const fade = new GainNode(audio);
  fade.gain.setValueAtTime(loudness, start);
  fade.gain.exponentialRampToValueAtTime(0.001, start + length);
  source.connect(fade).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

function tune(pitches, gap, length) {
  pitches.forEach((frequency, index) => {
    strike(new OscillatorNode(audio, { type: "triangle", frequency }), index * gap, length, 0.18);
  });
}

function rustle(times, length) {
  const buffer = new AudioBuffer({ length: 8000 * length, sampleRate: 8000 });
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  for (const after of times) strike(new AudioBufferSourceNode(audio, { buffer }), after, length, 0.2);
}

const sounds = {
  tumble: () => rustle([0, 0.08, 0.19, 0.33], 0.05),
  turn: () => rustle([0], 0.2),
  pop: () => tune([E / 2], 0, 0.12),
  count: () => tune([2 * E, 2 * HIGH_C], 0.07, 0.22),
  asked: () => tune([G, HIGH_C], 0.14, 0.45),
  cheer: () => tune([C, E, G, HIGH_C, G, HIGH_C], 0.13, 0.6),
};
const buzzes = { asked: [70, 60, 70], cheer: [60, 40, 60, 40, 220] };

export function sound(name) {
  if (wants("sound") && audio?.state === "running") sounds[name]?.();
  const mayBuzz = wants("vibration") && navigator.userActivation?.hasBeenActive;
  if (mayBuzz && name in buzzes) navigator.vibrate?.(buzzes[name]);
}

for (const touch of ["click", "keydown"]) document.addEventListener(touch, wake);
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-preference]") || !target.checked) return;
  wake();
  if (target.dataset.preference !== "motion") setTimeout(sound, 100, "asked");
});
