// Brings the page's regions up to date.

import { morph, parse } from "../morph.js";

function notify(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

export function update(regions, now) {
  notify("page:updating");
  for (const [name, html] of Object.entries(regions)) {
    const region = document.querySelector(`[data-region="${name}"]`);
    if (region) morph(region, parse(html));
  }
  notify("page:updated", { now });
}

/** Reads sentences out to a screen reader. An open sheet silences the page behind it. */
export function announce(sentences) {
  const speaker = document.querySelector("dialog[open] [data-speaker]") ?? document.querySelector("[data-speaker]");
  const line = Object.assign(document.createElement("p"), { textContent: sentences.join(" ") });
  speaker?.append(line);
  setTimeout(() => line.remove(), 30_000);
}
