// A move waits in the tab's storage until it is answered. If its page is left first, the next page posts it.
//
// A post has the move's `key`, which makes the server count it once, its table's `url` and its `fields`.

import { pause, untilReachable } from "./network.js";

const NAME = "unsent";
const RETRY = 1_000;
const read = () => JSON.parse(sessionStorage?.getItem(NAME) ?? "[]");
const write = (posts) => sessionStorage?.setItem(NAME, JSON.stringify(posts));

export const keep = (post) => write([...read(), post]);
export const forget = ({ key }) => write(read().filter((post) => post.key !== key));
export const isAccepted = (answer) => answer?.type === "opaqueredirect";

export function postInBackground({ url, fields }) {
  return fetch(url, { method: "POST", body: new URLSearchParams(fields), redirect: "manual" }).catch(() => null);
}

export function addField(form, name, value) {
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
}

/** Leaves this page for the server's answer. The browser now holds the form, and what came after it is dropped. */
export function postAndLeave({ url, fields }) {
  write([]);
  const form = Object.assign(document.createElement("form"), { method: "post", action: url });
  for (const [name, value] of new URLSearchParams(fields)) addField(form, name, value);
  document.body.append(form);
  form.submit();
}

async function untilAnswered(post) {
  for (;;) {
    const answer = await postInBackground(post);
    if (answer && answer.status < 500) return answer;
    await pause(RETRY);
    await untilReachable();
  }
}

/** Gives whether this page stays. One that was refused is posted again, for the page that says why. */
async function postLeftovers() {
  for (const post of read()) {
    const answer = await untilAnswered(post);
    forget(post);
    // A 403 means that someone else has signed in, who must not see the move.
    if (isAccepted(answer) || answer.status === 403) continue;
    postAndLeave(post);
    return false;
  }
  return true;
}

export const leftoversPosted = postLeftovers();
addEventListener("pageshow", ({ persisted }) => persisted && postLeftovers());
