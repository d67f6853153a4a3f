// Counts the final scores up from last place, and then cheers the winner.

import { stage } from "./staging.js";

let isPlayed = false;

async function play() {
  const beats = [...document.querySelectorAll(".finale [data-beat], .dock [data-beat], :is(.since, .caption)[data-beat]")];
  if (isPlayed || !beats.length) return;
  isPlayed = true;
  const run = stage(beats);
  // A sheet may be open over it, such as the last market's envelopes.
  const follow = () => run.hold(document.hidden || Boolean(document.querySelector("dialog:modal")));
  for (const name of ["close", "toggle", "visibilitychange"]) document.addEventListener(name, follow, true);
  queueMicrotask(follow);
  document.querySelector(".finale").addEventListener("click", run.skip);
  await run.finished;
  dispatchEvent(new Event("table:won"));
}

document.addEventListener("page:updated", play);
play();
