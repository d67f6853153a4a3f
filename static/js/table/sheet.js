// The sheet over the table. The address stands for it, so reloading keeps it and Back closes it.
//
// A sheet whose query names the seat that it is `by` is private. Its address is only a key, under
// which the tab's storage has the query until it closes. The server draws it for no other seat.

import * as entries from "./entries.js";

const dialog = document.querySelector("dialog[data-sheet]");
const body = dialog.querySelector("[data-region]");
const inAddress = () => location.search.slice(1);
const storageKey = (address) => `sheet:${location.pathname}?${address}`;
const isPrivate = (query) => new URLSearchParams(query).has("by");
const privateAddress = () => (inAddress().startsWith("private=") ? inAddress() : `private=${Date.now()}`);
const addressOf = (query) => (isPrivate(query) ? privateAddress() : query);
const isRefused = () => Boolean(dialog.querySelector("[autofocus]"));
const draft = () => body.querySelector("[name=sheet]")?.form;
const forms = () => body.querySelectorAll("form[data-key]");
let shown = dialog.dataset.query;
delete dialog.dataset.query;
let wanted = shown;
let openings = 0;
let goingBack = false;
let ask;

/** The query string of the sheet that is open, or on its way. */
export const query = () => wanted;

/** Changes when another sheet is asked for, but not when a draft is edited. */
export const serial = () => openings;

export function open(query) {
  openings++;
  ask((wanted = query));
}

/** The sheet that a form asks for: its fields, and then the value of its `look` button. */
export function queryOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  for (const name of ["key", "csrfmiddlewaretoken"]) fields.delete(name);
  return [`${fields}`, button?.value].filter(Boolean).join("&");
}

/** The server follows a draft as it is typed, so that it can say when the game makes it wrong. */
function sendDraft() {
  if (!draft() || wanted !== shown) return;
  ask((wanted = shown = queryOf(draft())));
  updateAddress();
}

/** Sending a form forgets what was entered, so a refusal has to keep it again. */
export function keepEntries(form) {
  if (body.contains(form) && form.dataset.key) entries.keep(form, shown, queryOf(form));
}

/** A private sheet brings its own terms. Gives whether a draft was filled in and sent. */
function restoreEntries() {
  if (isPrivate(shown)) return false;
  for (const form of forms()) {
    const kept = entries.restore(form, shown);
    if (!kept || form !== draft()) continue;
    ask((wanted = shown = kept));
    updateAddress();
    return true;
  }
  return false;
}

/** How many pixels of the focused control lie under the sheet's foot. */
function coveredBy() {
  const [foot, focused] = [body.querySelector(".sheet-foot"), document.activeElement];
  if (!foot || !body.contains(focused) || foot.contains(focused)) return 0;
  return focused.getBoundingClientRect().bottom - foot.getBoundingClientRect().top;
}

/** The server has sent the sheet for `query`, which `draw` puts in place. */
export function arrived(query, draw) {
  if (query !== wanted || !query) return;
  const fresh = query !== shown;
  if (fresh) {
    body.replaceChildren();
    dialog.querySelector("[data-refusal]").replaceChildren();
  }
  // A sheet stands on the screen's lower edge, so a warning that went would move every row.
  body.style.minHeight = body.querySelector("#draft") ? `${body.offsetHeight}px` : "";
  const wasClear = coveredBy() <= 0;
  draw();
  // A warning makes the foot taller, which must not hide the field that is being typed in.
  if (wasClear && coveredBy() > 0) dialog.scrollTop += coveredBy();
  if (!body.firstElementChild) return close();
  if (!fresh) return void restoreEntries();
  shown = query;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  dialog.querySelector("h2").focus();
  if (!isRefused() && !restoreEntries()) sendDraft();
  updateAddress();
}

export function close() {
  if (!wanted) return;
  shown = "";
  open("");
  dialog.close();
  body.replaceChildren();
  updateAddress();
}

function forgetPrivate() {
  for (const key of Object.keys(sessionStorage ?? {})) if (key.startsWith(storageKey(""))) sessionStorage.removeItem(key);
}

/** However many sheets follow one another, they take one step of the browser's history. */
function updateAddress() {
  const address = addressOf(shown);
  if (isPrivate(shown)) sessionStorage?.setItem(storageKey(address), shown);
  else forgetPrivate();
  if (goingBack || inAddress() === address) return;
  if (shown && !inAddress()) {
    history.pushState({ sheet: true }, "", `?${address}`);
  } else if (shown || !history.state?.sheet) {
    history.replaceState(history.state, "", shown ? `?${address}` : location.pathname);
  } else {
    // Forward must not open it again.
    history.replaceState(null, "", location.pathname);
    goingBack = true;
    history.back();
  }
}

/** A sheet that came with the page may be in use already, so it keeps its focus and its place. */
function makeModal() {
  const [focused, { scrollTop }] = [document.activeElement, dialog];
  dialog.removeAttribute("open");
  dialog.showModal();
  if (dialog.contains(focused)) focused.focus({ preventScroll: true });
  dialog.scrollTop = scrollTop;
}

export function start(askServer) {
  ask = askServer;
  const stored = !isRefused() && sessionStorage?.getItem(storageKey(inAddress()));
  if (dialog.open) {
    makeModal();
    if (stored) ask((wanted = shown = stored));
    // One that comes with a refusal keeps it until it is edited.
    else if (isRefused()) forms().forEach(keepEntries);
    else if (!restoreEntries()) sendDraft();
  } else if (stored) open(stored);
  else forgetPrivate();
  dialog.addEventListener("input", ({ target }) => {
    keepEntries(target.form);
    sendDraft();
  });
  body.addEventListener("submit", ({ target, submitter }) => submitter?.name === "look" || entries.forget(target, shown));
  // What a sheet marks as unsettled, such as a nudge on its way, changes with no move at the table.
  setInterval(() => !document.hidden && body.querySelector("[data-unsettled]") && ask(wanted), 2000);
  // Escape, or a phone's back gesture.
  dialog.addEventListener("close", () => shown && !dialog.open && close());
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { top, right, bottom, left } = dialog.getBoundingClientRect();
    if (target === dialog && (y < top || y > bottom || x < left || x > right)) close();
  });
  addEventListener("popstate", () => {
    if (goingBack) {
      goingBack = false;
      updateAddress();
    } else if (!inAddress()) close();
    else if (inAddress() !== addressOf(shown)) open(inAddress());
  });
}
