// Steps through a replay in place. Without it, the same links and slider load whole pages.

import "./table/motion.js";
import { update } from "./table/regions.js";
import * as sheet from "./table/sheet.js";

const one = (selector) => document.querySelector(selector);
const [table, slider, playButton] = [one("[data-shown]"), one("#move"), one("[data-play]")];
const base = slider.form.getAttribute("action");
const SPEEDS = [1, 2, 4];
const BEAT = 700;
const SENTENCE = 450;

let shown = Number(table.dataset.shown);
let wanted = shown;
let speed = 1;
let loading = false;
let playing = false;
let nextBeat, nextAddress;

const last = () => Number(slider.max);
const stops = { first: () => 1, previous: () => wanted - 1, next: () => wanted + 1, last };
const within = (move) => Math.min(Math.max(move, 1), last());

async function load(move, query = "") {
  const options = { headers: { Accept: "application/json", "X-Sheet": query }, redirect: "error" };
  const answer = await fetch(`${base}${move}/`, options).then((response) => response.json()).catch(() => null);
  one("[data-trouble]").hidden = Boolean(answer?.regions);
  return answer?.regions ? answer : null;
}

/** One request at a time: a drag skips whatever it passed while the last was on its way. */
async function go(move) {
  wanted = within(move);
  showControls();
  if (loading) return;
  loading = true;
  while (shown !== wanted) {
    const asked = wanted;
    const answer = await load(asked);
    if (answer) {
      show(asked, answer);
    } else {
      wanted = shown;
      setPlaying(false);
    }
    showControls();
  }
  loading = false;
  if (playing) waitForNextBeat();
}

function show(move, { regions: { sheet: _, ...regions }, last }) {
  const running = new Set(document.getAnimations());
  update(regions);
  // Hops and sums tell of the next move. After a jump they would tell of one that never was.
  for (const animation of document.getAnimations()) {
    const ends = animation.effect.getComputedTiming().endTime < Infinity;
    if (ends && (move !== shown + 1 || running.has(animation))) animation.finish();
  }
  shown = table.dataset.shown = move;
  slider.max = one("[data-last]").textContent = last;
  one(".told").scrollTop = 0;
  // Safari refuses a page that changes its address many times a second.
  clearTimeout(nextAddress);
  nextAddress = setTimeout(showAddress, 400);
}

function showAddress() {
  history.replaceState(history.state, "", `${base}${shown}/${location.search}`);
}

function showControls() {
  slider.value = one("[data-number]").textContent = wanted;
  for (const link of document.querySelectorAll("[data-go]")) {
    const move = within(stops[link.dataset.go]());
    link.href = `${base}${move}/`;
    link.ariaDisabled = move === wanted;
  }
}

function waitForNextBeat() {
  clearTimeout(nextBeat);
  if (shown === last()) return setPlaying(false);
  const sentences = Math.min(one("[data-sentences]").dataset.sentences, 5);
  nextBeat = setTimeout(() => go(shown + 1), sentences && (BEAT + SENTENCE * sentences) / speed);
}

function setPlaying(on) {
  playing = on;
  clearTimeout(nextBeat);
  playButton.textContent = playButton.dataset[on ? "pause" : "play"];
  if (on) go(shown === last() ? 1 : shown + 1);
}

function step(move) {
  setPlaying(false);
  go(move);
}

slider.addEventListener("input", () => step(slider.valueAsNumber));
playButton.addEventListener("click", () => setPlaying(!playing));
one("[data-speed]").addEventListener("click", () => {
  speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
  one("[data-times]").textContent = `${speed}×`;
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-go], a[href^='?']");
  if (!link || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  if (link.dataset.go) step(stops[link.dataset.go]());
  else if (link.search) sheet.open(link.search.slice(1));
  else sheet.close();
});

document.addEventListener("submit", (event) => {
  if (event.submitter?.name !== "look") return;
  event.preventDefault();
  sheet.open(event.submitter.value);
});

document.addEventListener("keydown", (event) => {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  if (altKey || ctrlKey || metaKey || sheet.query()) return;
  if (key === " " && !target.matches("button")) setPlaying(!playing);
  else if (key === "ArrowLeft" && target !== slider) step(wanted - 1);
  else if (key === "ArrowRight" && target !== slider) step(wanted + 1);
  else return;
  event.preventDefault();
});

sheet.start(async (query) => {
  if (!query) return;
  setPlaying(false);
  showAddress();
  const answer = await load(shown, query);
  sheet.arrived(query, () => update({ sheet: answer?.regions.sheet ?? "" }));
});
go(slider.valueAsNumber);
