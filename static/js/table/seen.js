// Tells the server which moves have been on the screen, so that "Since you left" holds the rest.

// More moves than this in one update were not watched.
const MOST_AT_ONCE = 14;
const table = document.querySelector("[data-socket]");
const { seen: address, seenEvery, csrf } = table.dataset;
const version = () => Number(table.dataset.version);
/** The unbroken run of moves that is being watched. Each report repeats it, in case one is lost. */
let run = { after: version(), until: version() };
let reported = version();
let resting = null;

function send(fields) {
  navigator.sendBeacon(address, new URLSearchParams({ ...fields, csrfmiddlewaretoken: csrf }));
}

function report() {
  clearTimeout(resting);
  resting = null;
  if (!run || run.until <= Math.max(run.after, reported)) return;
  send(run);
  reported = run.until;
  resting = setTimeout(report, seenEvery * 1000);
}

function endRun() {
  report();
  run = null;
}

function follow() {
  if (document.hidden) return;
  if (run && version() - run.until > MOST_AT_ONCE) {
    endRun();
    dispatchEvent(new Event("table:missed"));
  }
  run = { after: run?.after ?? version(), until: version() };
  if (!resting) report();
}

if (document.hidden) {
  run = null;
  send({ until: version() });
}
document.addEventListener("page:updated", () => queueMicrotask(follow));
document.addEventListener("visibilitychange", () => document.hidden && endRun());
