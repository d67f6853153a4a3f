// Keeps a refusal in view and in focus, beside its field. accounts/refusals.py writes the same
// into a page; this is for answers that come with no page, and for what updates would undo.

/** The refused field, with its message. The server's updates know nothing of it. */
let held = null;
let isAwaited = false;

const openPart = () => document.querySelector("dialog[open]") ?? document;
const sentByServer = () => openPart().querySelector(":is([aria-invalid], .notice.error)[autofocus]");
const messageOf = (field) => field.getAttribute("aria-describedby")?.match(/\S+_error/)?.[0];
const words = (className, textContent) => Object.assign(document.createElement("p"), { className, textContent });

function reveal(refused) {
  if (!refused) return;
  for (let fold = refused; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  refused.focus({ preventScroll: true });
  for (const part of [document.getElementById(messageOf(refused)), refused]) part?.scrollIntoView({ block: "nearest" });
}

function describe(field, id, isRefused) {
  const others = field.getAttribute("aria-describedby")?.split(" ").filter((other) => other !== id) ?? [];
  const attributes = { "aria-describedby": [...others, isRefused ? id : ""].join(" ").trim(), "aria-invalid": isRefused };
  for (const [name, value] of Object.entries(attributes)) {
    if (value) field.setAttribute(name, value);
    else field.removeAttribute(name);
  }
}

function mark({ field, message }) {
  describe(field, message.id, true);
  if (!message.isConnected) field.after(message);
}

export function clearRefusals(within = document) {
  for (const slot of within.querySelectorAll("[data-refusal]")) slot.replaceChildren();
  if (!held || (held.field.isConnected && !within.contains(held.field))) return;
  describe(held.field, held.message.id, false);
  held.field.autofocus = false;
  held.message.remove();
  held = null;
}

/** Shows the server's answer to `form` in place of any earlier one. */
export function showRefusal(form, { refusal, field: name, go_ahead: goAhead }) {
  clearRefusals();
  if (!refusal) return;
  const place = openPart();
  const field = name && place.contains(form) && form.querySelector(`[name="${CSS.escape(name)}"]`);
  const message = words(field ? "errorlist" : "notice error", refusal);
  message.setAttribute("role", "alert");
  if (field) mark((held = { field, message: Object.assign(message, { id: `${name}_error` }) }));
  else place.querySelector("[data-refusal]").append(Object.assign(message, { tabIndex: -1 }));
  if (goAhead) message.insertAdjacentHTML("afterend", goAhead);
  reveal(field || message);
}

// This makes the history forget the post, so that Back and Reload ask for the page and send nothing again.
if ("posted" in document.documentElement.dataset) history.replaceState(history.state, "", location.href);

// A question comes at the top of the screen, unless the button that brought it was scrolled up there.
document.addEventListener("submit", ({ submitter }) => {
  document.documentElement.toggleAttribute("data-thumb-high", submitter?.getBoundingClientRect().top < innerHeight / 3);
});

/** A button that goes ahead is for the amount that was asked about, so typing takes it away. */
function withdrawQuestion() {
  if (document.querySelector("[data-withdraw]")) clearRefusals();
}

document.addEventListener("input", ({ target }) => target.closest("[data-move]") && withdrawQuestion());
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-withdraw]")) return;
  target.closest("[tabindex]")?.focus({ preventScroll: true });
  withdrawQuestion();
});

// A date that is half typed has no value, and would pass for one that was left out.
document.addEventListener("formdata", ({ target: form, formData }) => {
  for (const { name, validity } of form.elements) if (validity.badInput) formData.set(name, "?");
});

// An update that answers a form may bring a refusal. Any other update leaves the focus alone.
document.addEventListener("submit", () => (isAwaited = true));
document.addEventListener("input", () => (isAwaited = false));

document.addEventListener("page:updated", () => {
  if (held?.field.isConnected) {
    // A screen reader has read it once already.
    if (!held.message.isConnected) held.message.removeAttribute("role");
    mark(held);
  }
  // A sheet that has just been drawn takes the focus for its heading first.
  queueMicrotask(() => {
    const refused = isAwaited && sentByServer();
    if (refused) isAwaited = false;
    reveal(refused);
  });
});

// Phones ignore autofocus, and other browsers may leave the message just out of view.
document.addEventListener("DOMContentLoaded", () => {
  const refused = sentByServer();
  const message = refused?.closest("[data-move], [data-chat]") && document.getElementById(messageOf(refused));
  if (message) held = { field: refused, message };
  // On a slow line the player may be at another control by now, and their keys must stay there.
  const { activeElement: focused } = document;
  if (focused === refused || !focused.form) reveal(refused);
});
