// Runs first in every page of test_double_taps.py, and notes what each tap sets off.

let pending = 0;
let isLeaving = false;
/** Every control that a tap has reached. */
window.reached = [];
let check = () => {};
/** Resolves once every request is answered. On a page that is being left it never does. */
window.quiet = () =>
  new Promise((resolve) => {
    check = () => {
      const isConnecting = document.querySelector("[data-socket]:not([data-online=true])");
      if (!pending && !isLeaving && !isConnecting && document.readyState === "complete") resolve(true);
    };
    check();
  });
new MutationObserver(() => check()).observe(document, { subtree: true, attributeFilter: ["data-online"] });
addEventListener("pageshow", () => check());

function answered() {
  pending--;
  check();
}

const { send } = WebSocket.prototype;
const heard = new WeakSet();
WebSocket.prototype.send = function (message) {
  if (!heard.has(this)) this.addEventListener("message", ({ data }) => "answers" in JSON.parse(data) && answered());
  heard.add(this);
  pending++;
  send.call(this, message);
};
const back = history.back.bind(history);
history.back = () => {
  pending++;
  addEventListener("popstate", () => queueMicrotask(answered), { once: true });
  back();
};
const { fetch } = window;
window.fetch = async (...request) => {
  pending++;
  try {
    const response = await fetch(...request);
    await response.clone().arrayBuffer();
    return response;
  } finally {
    answered();
  }
};

// The site's guard listens on the window, so what it refuses never gets here.
document.addEventListener("click", ({ target, isTrusted }) => {
  const control = target.closest("a, button, summary, label, input, select, textarea, dialog[open]");
  const isInsideSheet = control?.matches("dialog") && target !== control;
  if (isTrusted && control && !isInsideSheet) reached.push(control.cloneNode().outerHTML);
}, true);

/** Added last, to learn whether the page's own scripts have left the event to the browser. */
function noteLeaving() {
  addEventListener("submit", ({ target, defaultPrevented }) => (isLeaving ||= !defaultPrevented && target.method !== "dialog"));
  addEventListener("click", ({ target, defaultPrevented }) => {
    const link = target.closest("a:not([target], [href^='#'])");
    isLeaving ||= Boolean(link) && !defaultPrevented;
  });
}
addEventListener("load", noteLeaving);

/** Buttons that differ only in a name or an amount are of one kind, as are links that work alike. */
function kindOf(button) {
  const { name, value, form } = button;
  if (button.matches("a")) return `link ${button.getAttribute("href")[0]}`;
  if (name === "play") return JSON.parse(value).at(-1).move;
  if (name) return name === "do" ? value.split(":")[0] : name;
  const address = form?.method === "post" ? new URL(form.action).pathname.match(/(?<=\/)[a-z-]+(?=\/)/g) : "";
  return `${address} ${button.textContent.trim().replace(/\d+/g, "")}`;
}

/** By kind. Folds are opened, since they hide buttons. */
window.buttons = () => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const inSight = (document.querySelector("dialog:modal") ?? document).querySelectorAll("button:enabled, a.button[href]:not([download])");
  const staysOnTheSite = (one) => !one.href || one.origin === location.origin;
  return new Map([...inSight].filter((one) => one.checkVisibility() && staysOnTheSite(one)).map((one) => [kindOf(one), one]));
};

/** Fills in its form, so that a tap does something, and says whether that is a post. */
window.fillIn = (kind) => {
  const { form } = buttons().get(kind);
  for (const field of form?.elements ?? []) {
    if (field.type === "email") field.value ||= "ada@example.org";
    else if (field.matches("[inputmode=numeric]:is([name^=bid], [name=amount])")) field.value ||= "90";
    else if (field.required && field.type === "radio") field.checked = true;
    else if (field.required && field.type === "text") field.value ||= "Gus";
  }
  return form?.method === "post";
};

window.aimAt = (kind) => {
  const button = buttons().get(kind);
  button.scrollIntoView({ block: "center", behavior: "instant" });
  const { x, y, width, height } = button.getBoundingClientRect();
  window.isFirstPage = true;
  reached.length = 0;
  return [x + width / 2, y + height / 2];
};

/** As if by Back or Forward. An empty query closes the sheet. */
window.showSheet = (query) => {
  history.replaceState(null, "", query ? `?${query}` : location.pathname);
  dispatchEvent(new PopStateEvent("popstate"));
};
