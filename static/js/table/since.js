// Walks the pieces through the last few moves that a player missed. The page is right throughout:
// each piece is only drawn away from its true place.

import { afterPaint, wants } from "../site.js";
import { center } from "./motion.js";

const HOP = 700;
const ALL_HOPS = 5600;
const LINGERING = 1100;
const table = document.querySelector(".table");
const isCovered = () => Boolean(document.querySelector("dialog:modal"));
const card = () => document.querySelector(".since[open]");
const piece = (seat) => document.getElementById(`piece-${seat}`);
let played;
let running = null;

function stop() {
  for (const animation of running?.animations ?? []) animation.cancel();
  running = null;
  delete table.dataset.replaying;
}

async function replay() {
  const hops = JSON.parse(card().dataset.hops).filter(([seat]) => piece(seat));
  const spaces = [...document.querySelectorAll("[data-space]")].map(center);
  const homes = new Map(hops.map(([seat]) => [seat, center(piece(seat))]));
  const run = (running = { animations: [], version: table.dataset.version });
  const walk = (seat, stops, duration, rest = duration / 3) => {
    const translate = stops.map((at) => spaces.at(at % spaces.length).map((c, axis) => `${c - homes.get(seat)[axis]}px`).join(" "));
    const easing = wants("motion") ? "ease-in-out" : "step-start";
    run.animations.push(piece(seat).animate({ translate }, { duration, easing, fill: "forwards", endDelay: rest }));
    return run.animations.at(-1).finished.catch(() => {});
  };

  table.dataset.replaying = "";
  for (const [seat, start] of hops.toReversed()) walk(seat, [start, start], 0);
  for (const [seat, start, end, steps, caption, lingers] of hops) {
    // It starts again once the sheet has closed.
    if (running === run && isCovered()) {
      played = null;
      stop();
    }
    if (running !== run) return;
    document.querySelector(".since-caption")?.replaceChildren(caption);
    const way = Array.from({ length: Math.abs(steps) }, (_, step) => start + step * Math.sign(steps));
    await walk(seat, [...(steps ? way : [start]), end], Math.min(HOP, ALL_HOPS / hops.length), lingers ? LINGERING : undefined);
  }
  if (running === run) stop();
}

function greet() {
  // Anything new at the table matters more than what is being replayed.
  if (running && running.version !== table.dataset.version) stop();
  if (!card()?.dataset.hops || card().id === played || document.hidden || isCovered()) return;
  played = card().id;
  stop();
  if (wants("motion")) replay();
}

document.addEventListener("page:updated", () => queueMicrotask(greet));
document.addEventListener("close", () => queueMicrotask(greet), true);
document.addEventListener("toggle", ({ target }) => target.matches(".since:not([open])") && stop(), true);
document.addEventListener("submit", ({ target }) => target.matches("[data-move]") && afterPaint(() => card()?.removeAttribute("open")));
document.addEventListener("click", ({ target }) => target.closest("[data-replay]") && (running ? stop() : replay()));
greet();
