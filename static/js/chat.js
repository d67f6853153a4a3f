// Shows what the page's socket sends of the chat, and tells it whether the chat is being read.
// Without a socket, the chat is fetched when its own reader does something, and now and then as the page polls.

import { morph, parse } from "./morph.js";

import { showRefusal } from "./refusals.js";

const chat = document.querySelector("[data-chat]");
const sheet = chat.closest("dialog");
const part = (name) => document.querySelector(`[data-chat-part="${name}"]`);
const isOpen = () => !document.hidden && (!sheet || sheet.open);
const BUBBLE_TIME = 4000;
const PATIENCE = 20_000;
let lastSent = Promise.resolve();
let socket = null;
let toldOpen;
let nextBubble;
let fetches = 0;
let answered = 0;

/** The value of `chat` in the address of a new socket. */
export function query() {
  toldOpen = isOpen();
  return toldOpen ? "open" : "shut";
}

/** Takes the page's socket whenever it is heard, and null when it is lost. */
export function use(working) {
  socket = working;
  if (socket && toldOpen !== isOpen()) catchUp();
}

function catchUp() {
  if (socket) socket.send({ do: "chat", open: (toldOpen = isOpen()) });
  else if (!document.hidden) fetchNews();
}

async function fetchNews() {
  const mine = ++fetches;
  const response = await fetch(chat.dataset.chat + (isOpen() ? "?open" : "")).catch(() => null);
  const news = response?.ok && (await response.json().catch(() => null));
  if (news && mine === fetches && !socket) show(news);
}

export function show({ lines, order, bubble, ...others }) {
  for (const [name, html] of Object.entries(others)) {
    const fresh = parse(html);
    if (part(name)?.textContent.trim() !== fresh.textContent.trim()) part(name)?.replaceChildren(fresh);
  }
  if (lines !== undefined) showLines([...parse(lines).children], order);
  if (bubble !== undefined) nextBubble = parse(bubble).firstElementChild;
  if (bubble === "") part("bubble")?.replaceChildren();
  showBubble();
}

/** Lines that were already there stay, so that a screen reader reads out only the new ones. */
function showLines(fresh, order = fresh.map(({ id }) => id)) {
  const list = part("lines");
  const lines = new Map([...list.children].map((line) => [line.id, line]));
  for (const line of fresh) {
    if (!lines.has(line.id) || wordsOf(lines.get(line.id)) !== wordsOf(line)) lines.set(line.id, line);
  }
  const wanted = new DocumentFragment();
  wanted.append(...order.map((id) => lines.get(id).cloneNode(true)));
  morph(list, wanted);
}

/** Leaves out the time, which this page rewrites. */
function wordsOf(line) {
  const copy = line.cloneNode(true);
  copy.querySelector("time")?.remove();
  return copy.textContent;
}

function showBubble() {
  const [slot, bubble] = [part("bubble"), nextBubble];
  if (!slot || !bubble || document.hidden || Number(bubble.dataset.number) <= Number(slot.dataset.shown)) return;
  slot.dataset.shown = bubble.dataset.number;
  slot.replaceChildren(bubble);
  setTimeout(() => bubble.remove(), BUBBLE_TIME);
}

chat.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.set(submitter.name, submitter.value);
  // The server counts the same form once, so the same words are a new line only after an answer.
  body.set("after", answered);
  const field = form.elements.text;
  // Emptied at once, so that the next message can be typed while this one travels.
  if (field) field.value = "";
  field?.focus();
  const onItsWay = Object.assign(document.createElement("p"), { className: "balloon on-its-way" });
  onItsWay.dataset.words = body.get("text") ?? submitter.textContent;
  chat.querySelector(".scroller").prepend(onItsWay);
  const options = { method: "POST", body, headers: { Accept: "application/json" } };
  // One at a time, so that they arrive in order.
  lastSent = lastSent
    .then(() => fetch(form.action, { ...options, signal: AbortSignal.timeout(PATIENCE) }))
    .then((response) => response.json())
    .then((answer) => ((answered += 1), answer))
    .catch(() => ({ refusal: chat.dataset.unsent }));
  const { refusal } = await lastSent;
  onItsWay.remove();
  showRefusal(form, { refusal, field: field?.name });
  if (refusal && field) field.value = `${body.get("text")} ${field.value}`.trim();
  chat.querySelector(".scroller").scrollTop = 0;
  if (!socket) fetchNews();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-chat-opener]")) {
    event.preventDefault();
    sheet.showModal();
    catchUp();
  } else if (event.target === sheet && event.clientY < sheet.getBoundingClientRect().top) {
    sheet.close();
  }
});
sheet?.addEventListener("close", catchUp);
document.addEventListener("table:polled", () => socket || fetchNews());
document.addEventListener("visibilitychange", () => {
  catchUp();
  showBubble();
});
