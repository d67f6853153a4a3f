// On a shared device, leaves nothing of one player's screen for the next to find.

const SETTLING = 400;
const isCovered = () => Boolean(document.querySelector(".dock [data-covered]"));
let covered = isCovered();
let coveredAt = -Infinity;

document.addEventListener("page:updated", () => {
  if (isCovered() && !covered) {
    coveredAt = performance.now();
    for (const slot of document.querySelectorAll("[data-refusal]")) slot.replaceChildren();
  }
  covered = isCovered();
});

// The second half of a double tap on End turn must not take the device for the next player.
document.addEventListener("click", (event) => {
  const hasty = event.detail > 1 && performance.now() - coveredAt < SETTLING;
  if (hasty && event.target.closest(".dock button")) event.preventDefault();
});

// Back shows a page out of the browser's cache for a moment, before it is loaded afresh.
addEventListener("pagehide", ({ persisted }) => persisted && document.body.replaceChildren());
