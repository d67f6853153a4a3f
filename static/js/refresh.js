// Brings a page's [data-live] parts up to date.

import { morph } from "./morph.js";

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
    if (shown.get(part.id) === fresh.innerHTML) continue;
    shown.set(part.id, fresh.innerHTML);
    morph(part, fresh);
  }
  document.title = page.title;
  document.dispatchEvent(new CustomEvent("page:updated"));
}

export function whenSeenAgain(act) {
  document.addEventListener("visibilitychange", () => document.hidden || act());
  addEventListener("pageshow", (event) => event.persisted && act());
  for (const name of ["online", "unsent:posted"]) addEventListener(name, act);
}
