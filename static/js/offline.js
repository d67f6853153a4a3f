// The offline page stands in for the one that was asked for, and gives way to it when it can.

import { untilReachable } from "./network.js";

// The wait keeps a page that fails for some other reason from being asked for without a pause.
if (location.pathname !== document.documentElement.dataset.probe) {
  setTimeout(() => untilReachable().then(() => location.reload()), 1_000);
}
