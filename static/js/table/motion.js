// Shows what an update changed. The page is already right: nothing here holds up a decision.

import { wants } from "../site.js";
import { sound } from "./sound.js";

const HOP = 110;
const LONGEST_WALK = 1300;
const CONFETTI = 70;
const isAsked = () => Boolean(document.querySelector(".dock [name=decision]"));
const all = (selector) => [...document.querySelectorAll(selector)];
const lastChanges = new Map();
let before = new Map();
let stood = new Map();
let wasAsked = false;

export function center(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The spaces between two: the short way back for a few steps, none for a trip to Jail. */
function route(piece, from, to) {
  const spaces = all("[data-space]");
  const ahead = (to - from + spaces.length) % spaces.length;
  const steps = ahead > spaces.length - 4 ? ahead - spaces.length : ahead;
  if ("carried" in piece.dataset) return [];
  const at = (step) => (from + (step + 1) * Math.sign(steps) + spaces.length) % spaces.length;
  return Array.from({ length: Math.abs(steps) }, (_, step) => spaces[at(step)]);
}

/** Something that exists only while it moves over the page. */
function fling(className, frames, timing) {
  const thing = Object.assign(document.createElement("span"), { className: `flying ${className}`, ariaHidden: true });
  document.body.append(thing);
  thing.animate(frames, { fill: "backwards", ...timing }).onfinish = () => thing.remove();
}

/** Coins from whoever has less to whoever has more. The middle of the table stands for the bank. */
function pay(changes) {
  const places = (sign) => changes.filter(([, by]) => Math.sign(by) === sign).map(([score]) => center(score));
  const board = document.querySelector(".table .board");
  const bank = board ? center(board) : [innerWidth / 2, innerHeight / 2];
  const [payers, payees] = [places(-1), places(1)].map((some) => (some.length ? some : [bank]));
  const most = Math.max(...changes.map(([, by]) => Math.abs(by)));
  const coins = Math.min(8, 1 + Math.ceil(Math.log2(most) / 1.5));
  for (const [x, y] of payers) {
    for (const [endX, endY] of payees) {
      const top = Math.max(12, Math.min(y, endY) - 55);
      const translate = [`${x}px ${y}px`, `${(x + endX) / 2}px ${top}px`, `${endX}px ${endY}px`];
      const frames = { translate, scale: [0.6, 1.25, 0.7], opacity: [0, 1, 1, 1, 1, 0.3] };
      for (let coin = 0; coin < coins; coin++) fling("coin-in-flight", frames, { duration: 700, delay: 200 + coin * 70, easing: "ease-in-out" });
    }
  }
}

/** Under their players, so as to hide no figure. Those move when the next update's dock resizes the board. */
function placeChanges() {
  for (const [id, change] of lastChanges) {
    const score = document.getElementById(id);
    if (!score || !change.isConnected) continue;
    const { left } = score.getBoundingClientRect();
    const { bottom } = score.closest(".player").getBoundingClientRect();
    // One that stuck out would make a phone's page wider than its screen.
    const furthest = document.body.clientWidth - change.offsetWidth - 1;
    Object.assign(change.style, { left: `${Math.min(left + scrollX, furthest)}px`, top: `${bottom + scrollY}px` });
  }
}

function cheer() {
  for (let scrap = 0; scrap < CONFETTI; scrap++) {
    const x = Math.random() * innerWidth;
    const translate = [`${x}px -2rem`, `${x + (Math.random() - 0.5) * 160}px ${innerHeight + 20}px`];
    const transform = ["none", `rotate3d(1, ${Math.random()}, 0.5, ${2 + Math.random() * 3}turn)`];
    const timing = { duration: 1800 + Math.random() * 1400, delay: Math.random() * 900, easing: "ease-in" };
    fling(`scrap seat-${scrap % 5}`, { translate, transform }, timing);
  }
}

const effects = {
  hop(piece, from, to) {
    const [endX, endY] = center(piece);
    const stops = [stood.get(piece.id), ...route(piece, +from, +to).map(center), [endX, endY]];
    const frame = (x, y, scale) => ({ translate: `${x - endX}px ${y - endY}px`, scale });
    const frames = stops.flatMap(([x, y], index) => {
      const [nextX, nextY] = stops[index + 1] ?? [];
      const landed = frame(x, y, 1);
      return nextX === undefined ? [landed] : [landed, frame((x + nextX) / 2, (y + nextY) / 2 - 7, 1.35)];
    });
    piece.animate(frames, Math.min(LONGEST_WALK, Math.max(500, HOP * stops.length)));
  },
  tumble(dice) {
    [...dice.children].forEach((die, index) => {
      const start = { rotate: `${index ? 400 : -400}deg`, translate: `${index ? 60 : -60}% -90%`, scale: 1.4, offset: 0 };
      die.animate([start], { duration: 520, easing: "cubic-bezier(.2,.9,.4,1.15)" });
    });
  },
  turn(card) {
    const frames = { transform: ["perspective(30rem) rotateY(90deg)", "perspective(30rem) rotateY(0)"] };
    card.animate(frames, { duration: 380, easing: "ease-out" });
  },
  pop(element) {
    element.animate({ scale: [1.5, 1] }, { duration: 320, easing: "ease-out" });
  },
  count(amount, from, to) {
    const change = document.createElement("span");
    change.className = `change ${to - from > 0 ? "gain" : "loss"}`;
    change.ariaHidden = true;
    change.textContent = (to - from).toLocaleString(document.documentElement.lang, { signDisplay: "always", useGrouping: true });
    lastChanges.get(amount.id)?.remove();
    lastChanges.set(amount.id, change);
    document.body.append(change);
    const frames = wants("motion") ? { translate: ["0 0", "0 0.2rem", "0 0.6rem"], opacity: [1, 1, 0] } : {};
    change.animate(frames, 1800).onfinish = () => change.remove();
  },
};

document.addEventListener("page:updating", () => {
  before = new Map(all("[data-motion]").map(({ id, dataset }) => [id, dataset.value]));
  stood = new Map(all("[data-motion=hop]").map((piece) => [piece.id, center(piece)]));
  wasAsked = isAsked();
});

document.addEventListener("page:updated", () => {
  if (isAsked() && !wasAsked) sound("asked");
  if (document.hidden) return;
  const changed = all("[data-motion]").filter(({ id, dataset: { motion, value } }) => {
    const needsAStart = motion === "hop" || motion === "count";
    return value && before.get(id) !== value && (before.has(id) || !needsAStart);
  });
  new Set(changed.map(({ dataset }) => dataset.motion)).forEach(sound);
  const payments = [];
  for (const element of changed) {
    const { motion, value } = element.dataset;
    const was = before.get(element.id);
    if (motion === "count") payments.push([element, value - was]);
    if (motion === "count" || wants("motion")) effects[motion](element, was, value);
  }
  placeChanges();
  if (payments.length && wants("motion")) pay(payments);
});

addEventListener("table:won", () => wants("motion") && cheer());
