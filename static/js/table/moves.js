// A move, from its tap until the server has answered it.

import { FIELDS } from "../morph.js";
import { showRefusal } from "../refusals.js";
import * as unsent from "../unsent.js";
import { fillIn } from "./entries.js";
import * as sheet from "./sheet.js";

const MOVE_BUTTON = "button:not([form], [type=button], [hidden])";
const TYPED = "textarea, input:not([type=checkbox], [type=radio], [type=range])";
const table = document.querySelector("[data-socket]");
const all = (selector) => document.querySelectorAll(selector);
/** For each subject whose move is unanswered, the value of the button that was tapped. */
const moving = new Map();
const firstUpdate = new Promise((resolve) => document.addEventListener("page:updated", resolve, { once: true }));
let refusals = 0;
let plainPosts = 0;
let socket;

export function addField(form, name, value) {
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
}

function asPost({ key, fields }) {
  const posted = new URLSearchParams(fields);
  posted.set("key", key);
  posted.set("csrfmiddlewaretoken", table.dataset.csrf);
  return posted;
}

/** Which button was tapped, and where, in terms that hold on the next page too. */
function tapOn(form, value) {
  const region = form.closest("dialog") ? null : (form.closest("[data-region]")?.dataset.region ?? "dock");
  return { value, region, stays: Boolean(form.elements.stay), decision: form.elements.decision?.value, formKey: form.dataset.key };
}

/** In a form that stays, each button is a subject of its own. Other buttons of one place are answers to one question. */
const subjectOf = ({ value, region, stays, decision }) => (stays ? value : `${region ?? sheet.serial()} ${decision}`);

/** An answer that is on its way cannot be changed, so its form goes on showing what was sent. */
export function markMoving() {
  for (const form of all("[data-move]")) {
    const tap = tapOn(form);
    const isLocked = !tap.stays && moving.has(subjectOf(tap));
    for (const control of form.querySelectorAll(`button, ${FIELDS}`)) {
      const isTapped = control.matches(MOVE_BUTTON) && moving.get(subjectOf({ ...tap, value: control.value })) === control.value;
      control.toggleAttribute("data-moving", isTapped);
      // A field that is only read-only keeps the focus.
      control.toggleAttribute(control.matches(TYPED) ? "readonly" : "inert", isLocked && !isTapped);
    }
  }
}

/** A page can be left by only one form, so any moves before the last go in the background. */
export async function postPlainly(moves) {
  // The answer to an earlier post would replace the page before these have gone.
  if (plainPosts) window.stop();
  const attempt = ++plainPosts;
  let fields;
  for (const move of moves) {
    fields = asPost(move);
    if (move === moves.at(-1)) break;
    const answer = await unsent.postInBackground(location.href, fields);
    if (attempt !== plainPosts) return;
    // One that was refused is posted again, for the page that says why.
    if (!unsent.isAccepted(answer)) break;
  }
  moves.forEach(unsent.forget);
  const form = Object.assign(document.createElement("form"), { method: "post" });
  for (const [name, value] of fields) addField(form, name, value);
  document.body.append(form);
  form.submit();
}

/** Moves go in the order of their taps, and each subject has one on its way at most. */
export function play(form, fields, value) {
  const tap = tapOn(form, value);
  if (moving.has(subjectOf(tap))) return;
  const move = { key: crypto.getRandomValues(new Uint32Array(4)).join("-"), fields: `${fields}`, tap, seat: table.dataset.seat };
  // A shared device may be in other hands by the time that the next page comes.
  if (move.seat) unsent.keep({ ...move, post: `${asPost(move)}` });
  untilAnswered(move, form, () => socket.move(move.key, move.fields));
}

/** A move that the last page left waiting looks as it did there. */
function resume(move) {
  if (move.seat !== table.dataset.seat) return unsent.forget(move);
  const { value, formKey } = move.tap;
  const form = [...all("[data-move]")].find((one) => one.dataset.key === formKey && subjectOf(tapOn(one, value)) === subjectOf(move.tap));
  if (form) fillIn(form.querySelectorAll(FIELDS), new URLSearchParams(move.fields));
  untilAnswered(move, form, () => firstUpdate.then(() => socket.move(move.key, move.fields)));
}

async function untilAnswered(move, form, send) {
  const subject = subjectOf(move.tap);
  moving.set(subject, move.tap.value);
  markMoving();
  const [from, refusalsBefore] = [sheet.serial(), refusals];
  const answer = await send();
  unsent.forget(move);
  moving.delete(subject);
  markMoving();
  // A refusal that came after this tap has yet to be read.
  if (answer.refusal || refusals === refusalsBefore) showRefusal(form, answer);
  if (answer.refusal) refusals++;
  if (answer.refusal) return sheet.keepEntries(form);
  form?.reset();
  if (!move.tap.stays && sheet.serial() === from) sheet.close();
}

export function start(tableSocket) {
  socket = tableSocket;
  unsent.leftHere().forEach(resume);
}
