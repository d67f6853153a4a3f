// Opens the last market's envelopes once in this browser, as soon as its player is looking.

import { stage } from "../js/table/staging.js";
import { unsettle } from "../js/taps.js";

const keyOf = (dialog) => `revealed:${dialog.dataset.reveal}`;
let staged = null;

async function open() {
  const dialog = document.querySelector("[data-reveal]");
  if (!dialog || document.hidden || document.querySelector("dialog[open]")) return;
  if (localStorage.getItem(keyOf(dialog)) === dialog.id) return;
  dialog.showModal();
  const run = (staged = stage([...dialog.querySelectorAll("[data-beat]")]));
  document.body.dataset.staging = "";
  await run.finished;
  if (staged === run) delete document.body.dataset.staging;
}

// The first tap opens every envelope, and only the next goes on.
document.addEventListener("click", (event) => {
  if (!("staging" in document.body.dataset && event.target.closest("[data-reveal]"))) return;
  event.preventDefault();
  staged.skip();
  unsettle(document.querySelector("[data-reveal] button"));
});

// One that was never closed has not been seen to the end, and opens again.
function remember({ target }) {
  const dialog = target.closest("[data-reveal]");
  if (dialog) localStorage.setItem(keyOf(dialog), dialog.id);
}

for (const name of ["submit", "cancel", "close"]) document.addEventListener(name, remember, true);
document.addEventListener("close", open, true);
document.addEventListener("visibilitychange", open);
document.addEventListener("page:updated", open);
open();
