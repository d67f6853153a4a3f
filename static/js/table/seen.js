// Tells the server which moves have been on the screen, so that “Since you left” holds the rest.

// More moves than this in one update were not watched.
const MOST_AT_ONCE = 14;
const table = document.querySelector("[data-socket]");
const { seen: address, seenEvery, csrf } = table.dataset;
const version = () => Number(table.dataset.version);
/** The unbroken run of moves that is being watched. Each report repeats it, in case one is lost. */
let run = { after: version(), until: version() };
let reported = version();
let resting = null;
const isCovered = () => Boolean(document.querySelector("[data-hides-play][open]"));
let wasCovered = isCovered();

function send(fields) {
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: csrf });
  // A report that is lost only means that something is told twice.
  return fetch(address, { method: "post", body, keepalive: true, redirect: "manual" }).catch(() => {});
}

function report() {
  clearTimeout(resting);
  resting = null;
  if (!run || run.until <= Math.max(run.after, reported)) return;
  send(run);
  reported = run.until;
  resting = setTimeout(report, seenEvery * 1000);
}

function follow() {
  if (document.hidden || (run && wasCovered && isCovered())) return;
  if (run && version() - run.until > (wasCovered ? 0 : MOST_AT_ONCE)) {
    // A card that has only ever been covered was not read, so the new one starts where it did.
    const reporting = wasCovered && run.after === run.until ? Promise.resolve() : send(run);
    reporting.then(() => dispatchEvent(new Event("table:missed")));
    run = null;
  }
  wasCovered = isCovered();
  run = { after: run?.after ?? version(), until: version() };
  if (!resting) report();
}

if (document.hidden) {
  run = null;
  send({ until: version() });
}
document.addEventListener("page:updated", () => queueMicrotask(follow));
document.addEventListener("close", () => queueMicrotask(follow), true);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return;
  report();
  run = null;
});
