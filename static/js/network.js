// Notices at once when the site can be reached again, which the "online" event often does not.

const EVERY = 1_000;
const PATIENCE = 4_000;
const OVERTAKING = 500;

export const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

function probe() {
  const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE) };
  return fetch(document.documentElement.dataset.probe, options).then(({ status }) => status < 500, () => false);
}

/** Resolves once the site answers: with true if it was out of reach at first. */
export async function untilReachable() {
  const first = probe();
  let timer;
  // Requests overlap, since one that was sent into a dead network may hang long after it is back.
  await new Promise((resolve) => {
    const hear = (isAnswered) => isAnswered && resolve();
    first.then(hear);
    timer = setInterval(() => document.hidden || probe().then(hear), EVERY);
  });
  clearInterval(timer);
  return !(await Promise.race([first, pause(OVERTAKING)]));
}
