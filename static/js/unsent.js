// A move waits in the tab's storage until it is answered, so that leaving its page does not lose it.
// Its own table takes it up again. Any other page posts it in the background.
//
// A kept move has its table's `path`, and the `post` to make there. Its `key` makes it count once.

import { pause, untilReachable } from "./network.js";

const NAME = "unsent";
const RETRY = 1_000;
const read = () => JSON.parse(sessionStorage?.getItem(NAME) ?? "[]");
const write = (moves) => sessionStorage?.setItem(NAME, JSON.stringify(moves));
const isHere = ({ path }) => path === location.pathname;

export const keep = (move) => write([...read(), { ...move, path: location.pathname }]);
export const forget = ({ key }) => write(read().filter((move) => move.key !== key));
export const leftHere = () => read().filter(isHere);
export const isAccepted = (answer) => answer?.type === "opaqueredirect";

export function postInBackground(url, fields) {
  return fetch(url, { method: "POST", body: new URLSearchParams(fields), redirect: "manual" }).catch(() => null);
}

async function postUntilAnswered({ path, post }) {
  for (;;) {
    const answer = await postInBackground(path, post);
    if (answer && answer.status < 500) return answer;
    await pause(RETRY);
    await untilReachable();
  }
}

function sayRefused({ path }) {
  const textContent = document.querySelector("[data-unsent-refused]").dataset.unsentRefused;
  const notice = Object.assign(document.createElement("p"), { className: "notice warning" });
  notice.setAttribute("role", "alert");
  notice.append(Object.assign(document.createElement("a"), { href: path, textContent }));
  document.querySelector("main").prepend(notice);
}

async function postTheOthers() {
  for (const move of read().filter((move) => !isHere(move))) {
    const answer = await postUntilAnswered(move);
    forget(move);
    if (isAccepted(answer)) dispatchEvent(new Event("unsent:posted"));
    // A 403 means that someone else has signed in.
    else if (answer.status !== 403) sayRefused(move);
  }
}

postTheOthers();
addEventListener("pageshow", ({ persisted }) => persisted && postTheOthers());
