// A tap lands only on what the player saw. A control that has just appeared, moved or changed its
// meaning takes none until it has settled, whoever caused the change. See docs/table-page.md.

const CONTROLS = "a[href], button, summary, label, select, textarea, input:not([type=hidden]), dialog";
const NUDGE = 8; // A control that shifts by no more pixels than this is still under the same thumb.
const THUMB = 24; // Phones give a tap to a control that is this many pixels away.
const PATIENCE = 4000; // After this long, a form that got no answer may be sent again.
const root = document.documentElement;
const settling = parseFloat(getComputedStyle(root).getPropertyValue("--settling"));

/** Each control in sight: its meaning, its box, and the times from which it takes a tap and a key. */
let seen = new Map();
let changed = false;
let pressedAt = 0;
let lastTap = { at: -Infinity };

export const isShown = (element) =>
  !element.closest("details:not([open]) > :not(summary)") && element.getClientRects().length > 0;

/** What pressing it would do. Two controls with one meaning are the same control to a player. */
function meaningOf(control) {
  if ("stepper" in control.dataset) return [control.dataset.stepper];
  if (control.matches("a")) return [control.getAttribute("href")];
  if (control.matches("summary")) return [control.parentElement.id, control.parentElement.open];
  const { name, value, checked, type, form } = control.control ?? control;
  if (!control.matches("button")) return [name, /checkbox|radio/.test(type) && value, type === "checkbox" && checked];
  const given = form?.querySelectorAll("[type=hidden]:not([name=key], [name=csrfmiddlewaretoken], [data-nonce])") ?? [];
  return [name, value, control.textContent, control.disabled, form?.getAttribute("action"), ...[...given].map((field) => field.value)];
}

const isNear = (one, other) => ["top", "right", "bottom", "left"].every((side) => Math.abs(one[side] - other[side]) <= NUDGE);
const isUnder = (box, { x, y }) => Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom) <= THUMB;

/** Notes where every control is. Only `news` unsettles any: a player who scrolls sees what moves. */
function look(news) {
  news ||= changed;
  changed = false;
  // Opening or closing a sheet changes what a tap does anywhere on the page.
  const sheets = [...document.querySelectorAll("dialog")].map(isShown).filter(Boolean).length;
  const before = new Map();
  for (const was of seen.values()) before.set(was.meaning, [...(before.get(was.meaning) ?? []), was]);
  const now = performance.now();
  const settled = news ? now + settling : 0;
  const earlier = seen;
  seen = new Map();
  for (const control of [...document.querySelectorAll(CONTROLS)].filter(isShown)) {
    const meaning = JSON.stringify([sheets, control.tagName, ...meaningOf(control)]);
    const box = control.getBoundingClientRect();
    const alike = before.get(meaning) ?? [];
    const still = news ? alike.find((was) => isNear(was.box, box)) : earlier.get(control);
    seen.set(control, { meaning, box, tap: still?.tap ?? settled, key: (still ?? alike[0])?.key ?? settled });
  }
  // What the last tap took away may have covered something else.
  if (lastTap.control && !seen.has(lastTap.control)) {
    for (const state of seen.values()) if (isUnder(state.box, lastTap) && state.meaning !== lastTap.meaning) state.tap = now + settling;
    lastTap.control = null;
  }
  for (const [control, { tap }] of seen) if (tap > now && tap !== earlier.get(control)?.tap) letThrough(control, tap - now);
}

/** So that it does not look pressed by a tap that it will not take. A sheet would pass this on to all that it holds. */
function letThrough(control, duration) {
  if (!control.matches("dialog")) control.animate({ pointerEvents: ["none", "none"] }, duration);
}

/** Makes a control wait as if it had just appeared. */
export function unsettle(control) {
  const state = seen.get(control);
  if (!state) return;
  state.tap = state.key = performance.now() + settling;
  letThrough(control, settling);
}

function noteChange() {
  if (!changed) requestAnimationFrame(() => changed && look(true));
  changed = true;
}

function refuse(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function judge(event) {
  const control = event.target.closest(CONTROLS);
  if (!control) return;
  if (changed) look(true);
  const { tap, key, meaning } = seen.get(control) ?? {};
  // A click with no count comes from a key, which stays with its control wherever that moves.
  if (event.detail ? pressedAt < tap : performance.now() < key) return refuse(event);
  if (event.detail) lastTap = { control, meaning, x: event.clientX, y: event.clientY, at: performance.now() };
  if (!control.matches("a, button")) return;
  control.animate([{ opacity: 0.5, offset: 0 }], { duration: settling, easing: "ease-in" });
  // Whatever it has set off, the player has yet to see. A stepper is made for tapping blind.
  if (!("stepper" in control.dataset)) unsettle(control);
}

if (settling) {
  const capture = { capture: true };
  const attributeFilter = ["class", "disabled", "hidden", "href", "open", "value"];
  new MutationObserver(noteChange).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter });
  new ResizeObserver(() => look(seen.size > 0)).observe(document.body);
  for (const name of ["change", "toggle", "beforetoggle", "resize"]) addEventListener(name, noteChange, capture);
  for (const name of ["animationend", "transitionend"]) addEventListener(name, () => look(false), capture);
  addEventListener("scroll", () => look(performance.now() - lastTap.at < settling), capture);
  addEventListener("pointerdown", () => (pressedAt = performance.now()), capture);
  addEventListener("click", judge, capture);
  // Until now the style sheet has kept taps off the new page, by an animation of the root.
  look(root.getAnimations().length > 0);
}

// A form that is on its way as a plain post shows it, and is not sent again.

addEventListener("submit", (event) => "sending" in event.target.dataset && refuse(event), { capture: true });
addEventListener("submit", ({ target: form, defaultPrevented }) => {
  if (defaultPrevented || form.method !== "post") return;
  form.dataset.sending = "";
  setTimeout(() => delete form.dataset.sending, PATIENCE);
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const form of document.forms) delete form.dataset.sending;
});
