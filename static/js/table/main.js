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
    for (const notice of all("[data-offline]")) notice.hidden = !socket.isCutOff;
  },

  message({ regions, sheet: query, news, now, version, chat: said, awaited }) {
    if (said) chat.show(said);
    if (!regions) return;
    const { sheet: panel, ...rest } = regions;
    update(rest, now);
    if (panel !== undefined) sheet.arrived(query, () => update({ sheet: panel }));
    if (news.length) announce(news);
    table.dataset.version = version;
    document.body.dataset.waiting = Number(document.body.dataset.waitingElsewhere) + awaited;
    if (decisionOnPage() !== decision) {
      decision = decisionOnPage();
      clearRefusals(table);
    }
  },

  postPlainly({ key, fields }) {
    const form = Object.assign(document.createElement("form"), { method: "post" });
    for (const [name, value] of [...new URLSearchParams(fields), ["key", key]]) addField(form, name, value);
    addField(form, "csrfmiddlewaretoken", table.dataset.csrf);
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

/** The server asks about what was typed. Its button is for that amount only, so typing takes it away. */
function offerToGoAhead(form, html) {
  const slot = (form.closest("dialog") ?? table).querySelector("[data-go-ahead]");
  slot.innerHTML = html;
  slot.scrollIntoView({ block: "nearest" });
  form.addEventListener("input", () => slot.firstElementChild && clearRefusals(), { once: true });
}

async function play(form, fields) {
  const { dataset } = document.body;
  if ("moving" in dataset) return;
  dataset.moving = "";
  const from = sheet.serial();
  const answer = await socket.move(fields.toString());
  delete dataset.moving;
  showRefusal(form, answer);
  if (answer.go_ahead) offerToGoAhead(form, answer.go_ahead);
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
    play(form, fields);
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
