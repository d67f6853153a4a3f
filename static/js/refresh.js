// Brings a page's [data-live] parts up to date, leaving alone what is open, focused or typed.

let latest = 0;
const shown = new Map();

export async function refresh() {
  const mine = ++latest;
  const response = await fetch(location.href).catch(() => null);
  if (!response || response.status >= 500) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (mine !== latest) return;
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (!fresh) return location.reload();
    if (shown.get(part.id) !== fresh.innerHTML) replace(part, fresh);
  }
  document.title = page.title;
}

function replace(part, fresh) {
  shown.set(part.id, fresh.innerHTML);
  const open = [...part.querySelectorAll("details[open] > summary")].map((one) => one.textContent);
  const sheet = part.querySelector(":popover-open")?.id;
  const focused = part.contains(document.activeElement) && document.activeElement.outerHTML;
  part.replaceChildren(...fresh.childNodes);
  for (const summary of part.querySelectorAll("summary")) {
    summary.parentElement.open = open.includes(summary.textContent);
  }
  if (sheet) document.getElementById(sheet)?.showPopover();
  [...part.querySelectorAll("a, button, summary")].find((one) => one.outerHTML === focused)?.focus();
}

export function whenSeenAgain(act) {
  document.addEventListener("visibilitychange", () => document.hidden || act());
  addEventListener("pageshow", (event) => event.persisted && act());
  addEventListener("online", act);
}
