// Sends a table's forms and links over its socket. Without one, they work as plain HTML.

import * as chat from "../chat.js";
import { clearRefusals, showRefusal } from "../refusals.js";
import { TableSocket } from "./socket.js";
import { announce, update } from "./regions.js";
import * as sheet from "./sheet.js";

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
    let fields;
    for (const move of moves) {
      fields = new URLSearchParams(move.fields);
      fields.set("key", move.key);
      fields.set("csrfmiddlewaretoken", table.dataset.csrf);
      if (move === moves.at(-1)) break;
      const answer = await fetch(location.href, { method: "POST", body: fields, redirect: "manual" }).catch(() => null);
      if (attempt !== plainPosts) return;
      // One that was refused is posted again, for the page that says why.
      if (answer?.type !== "opaqueredirect") break;
    }
    const form = Object.assign(document.createElement("form"), { method: "post" });
    for (const [name, value] of fields) addField(form, name, value);
    document.body.append(form);
    form.submit();
  },
});
sheet.start((query) => socket.send({ do: "look", sheet: query }));

// Back can bring this page out of the browser's cache just as it was left by a plain post.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

function addField(form, name, value) {
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
}

/** In a form that stays, each button is a subject of its own. Other buttons of one place are answers to one question. */
function subjectOf(form, value) {
  if (form.elements.stay) return value;
  const place = form.closest("dialog") ? sheet.serial() : form.closest("[data-region]")?.dataset.region;
  return `${place} ${form.elements.decision?.value}`;
}

function markMoving() {
  for (const button of all("[data-move] button:not([form], [type=button])")) {
    button.toggleAttribute("data-moving", moving.get(subjectOf(button.form, button.value)) === button.value);
  }
}

/** Moves go in the order of their taps, and each subject has one on its way at most. */
async function play(form, fields, value) {
  const subject = subjectOf(form, value);
  if (moving.has(subject)) return;
  moving.set(subject, value);
  markMoving();
  const [from, refusalsBefore] = [sheet.serial(), refusals];
  const answer = await socket.move(fields.toString());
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
  } else if (!isLook && form.matches("[data-move]")) {
    event.preventDefault();
    play(form, fields, submitter?.value ?? "");
  } else if (form.method === "post" && !fields.has("csrfmiddlewaretoken")) {
    addField(form, "csrfmiddlewaretoken", table.dataset.csrf);
  }
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?']");
  if (!link || !socket.usable || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  if (link.search) sheet.open(link.search.slice(1));
  else sheet.close();
});
