// The sheet over the table. The address names it, so reloading keeps it and Back closes it.

const dialog = document.querySelector("dialog[data-sheet]");
const inAddress = () => location.search.slice(1);
// On a shared device the address says only that a sheet is open, since the next player can read it.
const isShared = "shared" in dialog.dataset;
const addressOf = (query) => (isShared && query ? "private" : query);
let shown = dialog.open ? (dialog.dataset.shared ?? inAddress()) : "";
delete dialog.dataset.shared;
let wanted = shown;
let goingBack = false;
let ask;

/** The query string of the sheet that is open, or on its way. */
export const query = () => wanted;

export function open(query) {
  wanted = query;
  ask(query);
}

/** The server has sent the sheet for `query`, which `draw` puts in place. */
export function arrived(query, draw) {
  if (query !== wanted || !query) return;
  const fresh = query !== shown;
  const body = dialog.querySelector("[data-region]");
  if (fresh) {
    body.replaceChildren();
    dialog.querySelector("[data-refusal]").replaceChildren();
  }
  draw();
  if (!body.firstElementChild) return close();
  if (!fresh) return;
  shown = query;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  dialog.querySelector("h2").focus();
  updateAddress();
}

export function close() {
  if (!wanted) return;
  shown = "";
  open("");
  dialog.close();
  dialog.querySelector("[data-region]").replaceChildren();
  updateAddress();
}

/** However many sheets follow one another, they take one step of the browser's history. */
function updateAddress() {
  const address = addressOf(shown);
  if (goingBack || inAddress() === address) return;
  if (shown && !inAddress()) {
    history.pushState({ sheet: true }, "", `?${address}`);
  } else if (shown || !history.state?.sheet) {
    history.replaceState(history.state, "", shown ? `?${address}` : location.pathname);
  } else {
    // The address can hold an offer's terms, which Forward must not bring back.
    history.replaceState(null, "", location.pathname);
    goingBack = true;
    history.back();
  }
}

export function start(askServer) {
  ask = askServer;
  if (dialog.open) {
    dialog.removeAttribute("open");
    dialog.showModal();
  }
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
