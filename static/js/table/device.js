// On a shared device, leaves nothing of one player's screen for the next to find.

import { clearRefusals } from "../refusals.js";
import { forgetAll } from "./entries.js";

const isCovered = () => Boolean(document.querySelector(".dock [data-covered]"));
let covered = isCovered();
if (covered) forgetAll();

document.addEventListener("page:updated", () => {
  if (isCovered() && !covered) {
    clearRefusals();
    forgetAll();
  }
  covered = isCovered();
});

// Back shows a page out of the browser's cache for a moment, before it is loaded afresh.
addEventListener("pagehide", ({ persisted }) => persisted && document.body.replaceChildren());
