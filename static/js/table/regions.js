// Brings the page's regions up to date, leaving alone whatever the player has touched.

const TOUCHED = ["value", "checked", "open"];
const FIELDS = "input:not([type=hidden]), textarea, details";

const callbacks = {
  beforeAttributeUpdated: (name, element) => !(TOUCHED.includes(name) && element.matches(FIELDS)),
};

function notify(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

export function update(regions, now) {
  const focused = document.activeElement;
  const home = focused.closest("[data-region]");
  notify("page:updating");
  for (const [name, html] of Object.entries(regions)) {
    const region = document.querySelector(`[data-region="${name}"]`);
    if (region) Idiomorph.morph(region, html, { morphStyle: "innerHTML", callbacks });
  }
  // A keyboard whose button has gone carries on from the same place, not from the top.
  if (!focused.isConnected && document.activeElement === document.body) {
    home?.closest("[tabindex]")?.focus({ preventScroll: true });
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
