// Sends a table's forms and links over its socket. Without one, they work as plain HTML.

import * as chat from "../chat.js";
import { clearRefusals, showRefusal } from "../refusals.js";
import * as unsent from "../unsent.js";
import { TableSocket } from "./socket.js";
import { announce, update } from "./regions.js";
import * as sheet from "./sheet.js";

const MOVE_BUTTON = "button:not([form], [type=button])";
const TYPED = "textarea, input:not([type=checkbox], [type=radio], [type=range])";
const table = document.querySelector("[data-socket]");
const all = (selector) => document.querySelectorAll(selector);
const decisionOnPage = () => table.querySelector("[name=decision]")?.value;
let decision = decisionOnPage();
/** For each subject whose move is unanswered, the value of the button that was tapped. */
const moving = new Map();
let refusals = 0;
let plainPosts = 0;

const socket = new TableSocket({
  address() {
    const url = new URL(table.dataset.socket, location.origin.replace("http", "ws"));
    const { lang: language } = document.documentElement;
    url.search = new URLSearchParams({ language, visit: Number(!document.hidden), chat: chat.query() });
    return url;
  },

  sheet: sheet.query,

  online(online) {
    chat.use(online ? socket : null);
    table.dataset.online = online;
    document.documentElement.toggleAttribute("data-cut-off", socket.isCutOff);
    for (const notice of all("[data-offline]")) notice.hidden = !socket.isCutOff;
  },

  message({ regions, sheet: query, news, now, version, chat: said, awaited }) {
    if (said) chat.show(said);
    if (!regions) return;
    const { sheet: panel, ...rest } = regions;
    update(rest, now);
    if (panel !== undefined) sheet.arrived(query, () => update({ sheet: panel }));
    if (query === sheet.query()) markOpening(null);
    markMoving();
    if (news.length) announce(news);
    table.dataset.version = version;
    document.body.dataset.waiting = Number(document.body.dataset.waitingElsewhere) + awaited;
    if (decisionOnPage() !== decision) {
      decision = decisionOnPage();
      clearRefusals(table);
    }
  },

  /** A page can be left by only one form, so any moves before the last go in the background. */
  async postPlainly(moves) {
    // The answer to an earlier post would replace the page before these have gone.
    if (plainPosts) window.stop();
    const attempt = ++plainPosts;
    let post;
    for (const move of moves) {
      post = asPost(move);
      if (move === moves.at(-1)) break;
      const answer = await unsent.postInBackground(post);
      if (attempt !== plainPosts) return;
      // One that was refused is posted again, for the page that says why.
      if (!unsent.isAccepted(answer)) break;
    }
    unsent.postAndLeave(post);
  },
});
sheet.start((query) => socket.send({ do: "look", sheet: query }));

// Back can bring this page out of the browser's cache just as it was left by a plain post.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

function asPost({ key, fields }) {
  const posted = new URLSearchParams(fields);
  posted.set("key", key);
  posted.set("csrfmiddlewaretoken", table.dataset.csrf);
  return { key, url: location.href, fields: `${posted}` };
}

/** In a form that stays, each button is a subject of its own. Other buttons of one place are answers to one question. */
function subjectOf(form, value) {
  if (form.elements.stay) return value;
  const place = form.closest("dialog") ? sheet.serial() : (form.closest("[data-region]")?.dataset.region ?? "dock");
  return `${place} ${form.elements.decision?.value}`;
}

/** An answer that is on its way cannot be changed, so its form goes on showing what was sent. */
function markMoving() {
  for (const form of all("[data-move]")) {
    const isLocked = !form.elements.stay && moving.has(subjectOf(form));
    for (const control of form.querySelectorAll("button, input:not([type=hidden]), select, textarea")) {
      const isTapped = control.matches(MOVE_BUTTON) && moving.get(subjectOf(form, control.value)) === control.value;
      control.toggleAttribute("data-moving", isTapped);
      // A field that is only read-only keeps the focus.
      control.toggleAttribute(control.matches(TYPED) ? "readonly" : "inert", isLocked && !isTapped);
    }
  }
}

/** Marks the control that asked for a sheet, until that has come. */
function markOpening(control) {
  for (const earlier of all("[data-opening]")) earlier.removeAttribute("data-opening");
  control?.toggleAttribute("data-opening");
}

/** Moves go in the order of their taps, and each subject has one on its way at most. */
async function play(form, fields, value) {
  const subject = subjectOf(form, value);
  if (moving.has(subject)) return;
  moving.set(subject, value);
  markMoving();
  const [from, refusalsBefore] = [sheet.serial(), refusals];
  const move = { key: crypto.getRandomValues(new Uint32Array(4)).join("-"), fields: `${fields}` };
  unsent.keep(asPost(move));
  const answer = await socket.move(move.key, move.fields);
  unsent.forget(move);
  moving.delete(subject);
  markMoving();
  // A refusal that came after this tap has yet to be read.
  if (answer.refusal || refusals === refusalsBefore) showRefusal(form, answer);
  if (answer.refusal) refusals++;
  if (answer.refusal) return sheet.keepEntries(form);
  form.reset();
  if (!fields.has("stay") && sheet.serial() === from) sheet.close();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const fields = new URLSearchParams(new FormData(form));
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  const isLook = submitter?.name === "look";
  if (isLook && socket.usable) {
    event.preventDefault();
    sheet.open(sheet.queryOf(form, submitter));
    markOpening(submitter);
  } else if (!isLook && form.matches("[data-move]")) {
    event.preventDefault();
    play(form, fields, submitter?.value ?? "");
  } else if (form.method === "post" && !fields.has("csrfmiddlewaretoken")) {
    unsent.addField(form, "csrfmiddlewaretoken", table.dataset.csrf);
  }
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?']");
  if (!link || !socket.usable || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  if (link.search) sheet.open(link.search.slice(1));
  else sheet.close();
  markOpening(link.search ? link : null);
});
