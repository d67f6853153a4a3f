// Sends a table's forms and links over its socket. Without one, they work as plain HTML.

import * as chat from "../chat.js";
import { clearRefusals } from "../refusals.js";
import * as moves from "./moves.js";
import { TableSocket } from "./socket.js";
import { announce, update } from "./regions.js";
import * as sheet from "./sheet.js";

const table = document.querySelector("[data-socket]");
const all = (selector) => document.querySelectorAll(selector);
const decisionOnPage = () => table.querySelector("[data-region] [name=decision]")?.value;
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
    document.documentElement.toggleAttribute("data-cut-off", socket.isCutOff);
    for (const notice of all("[data-offline]")) notice.hidden = !socket.isCutOff;
  },

  message({ regions, sheet: query, news, now, version, chat: said, awaited }) {
    if (said) chat.show(said);
    if (!regions) return;
    const { sheet: panel, ...rest } = regions;
    update(rest, now);
    if (query === sheet.query()) markOpening(null);
    if (panel !== undefined) sheet.arrived(query, () => update({ sheet: panel }));
    moves.markMoving();
    if (news.length) announce(news);
    table.dataset.version = version;
    document.body.dataset.waiting = Number(document.body.dataset.waitingElsewhere) + awaited;
    if (decisionOnPage() !== decision) {
      decision = decisionOnPage();
      clearRefusals(table);
    }
  },

  postPlainly: moves.postPlainly,
});
sheet.start((query) => socket.send({ do: "look", sheet: query }));
moves.start(socket);

// Back can bring this page out of the browser's cache just as it was left by a plain post.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

/** Marks the control that asked for a sheet, until that has come. */
function markOpening(control) {
  for (const earlier of all("[data-opening]")) earlier.removeAttribute("data-opening");
  control?.toggleAttribute("data-opening");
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
    moves.play(form, fields, submitter?.value ?? "");
  } else if (form.method === "post" && !fields.has("csrfmiddlewaretoken")) {
    moves.addField(form, "csrfmiddlewaretoken", table.dataset.csrf);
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
