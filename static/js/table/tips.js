// Shows each tip of a first game once. The dock says which apply, and this browser remembers.

import { afterPaint } from "../site.js";

const READING = 5000;
const slot = document.querySelector("[data-tip-slot]");
const templates = new Map([...document.querySelectorAll("template[data-tip]")].map((one) => [one.dataset.tip, one]));
const keyOf = (tip) => `tip:${templates.get(tip).dataset.page}:${tip}`;
let shown;
let answered;
let timer;

function remember() {
  // On a short screen a tip can be waiting for room.
  if (shown && slot.offsetHeight && !document.hidden) localStorage.setItem(keyOf(shown), "seen");
}

function show(tip) {
  if (tip === shown) return;
  shown = tip;
  if (slot.contains(document.activeElement)) slot.closest("[tabindex]").focus({ preventScroll: true });
  slot.replaceChildren(tip ? templates.get(tip).content.cloneNode(true) : "");
  // One that others' moves sweep away before it can be read comes up again.
  clearInterval(timer);
  if (tip) timer = setInterval(remember, READING);
}

function choose() {
  const due = document.querySelector("[data-tips]")?.dataset.tips.split(" ") ?? [];
  show(due.find((tip) => (tip === shown && tip !== answered) || !localStorage.getItem(keyOf(tip))));
}

function dismiss() {
  remember();
  show();
}

function dismissAfterMove() {
  remember();
  answered = shown;
  afterPaint(() => shown === answered && show());
}

document.addEventListener("page:updated", choose, { capture: true });
document.addEventListener("submit", ({ target }) => target.matches("[data-move]") && dismissAfterMove());
document.addEventListener("click", ({ target }) => target.closest(".tip button") && dismiss());
choose();
