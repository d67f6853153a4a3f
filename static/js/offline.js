// The offline page stands in for the one that was asked for, and gives way to it when it can.

import { pause, untilReachable } from "./network.js";
import { leftoversPosted } from "./unsent.js";

// The wait keeps a page that fails for some other reason from being asked for without a pause.
if (location.pathname !== document.documentElement.dataset.probe) {
  pause(1_000)
    .then(untilReachable)
    .then(() => leftoversPosted)
    .then((stays) => stays && location.reload());
}
