// Keeps the chat up to date. The table's socket only says that there is news, by `chat:changed`,
// and each reader fetches their own view of it, so a chat never gets in the way of a move.

const chat = document.querySelector("[data-chat]");
const sheet = chat.closest("dialog");
const error = chat.querySelector(".error");
const part = (name) => document.querySelector(`[data-chat-part="${name}"]`);
const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;
const BUBBLE_TIME = 4000;
let fetching = false;
let behind = false;

async function refresh() {
  behind = true;
  if (fetching || document.hidden) return;
  fetching = true;
  while (behind) {
    behind = false;
    const open = !sheet || sheet.open;
    const response = await fetch(chat.dataset.chat + (open ? "?open" : "")).catch(() => null);
    const news = response?.ok && (await response.json().catch(() => null));
    if (news) show(news);
  }
  fetching = false;
}

function show({ lines, bubble, ...others }) {
  for (const [name, html] of Object.entries(others)) {
    const fresh = parse(html);
    if (part(name)?.textContent.trim() !== fresh.textContent.trim()) part(name)?.replaceChildren(fresh);
  }
  if (lines) showLines([...parse(lines).children]);
  if (bubble) showBubble(parse(bubble).firstElementChild);
}

/** Lines that were already there stay, so that a screen reader reads out only the new ones. */
function showLines(fresh) {
  const list = part("lines");
  const wanted = new Set(fresh.map(({ id }) => id));
  for (const line of [...list.children]) if (!wanted.has(line.id)) line.remove();
  fresh.forEach((line, place) => {
    const there = list.children[place];
    if (there?.id !== line.id) list.insertBefore(line, there ?? null);
  });
}

function showBubble(bubble) {
  const slot = part("bubble");
  if (!bubble || Number(bubble.dataset.number) <= Number(slot.dataset.shown)) return;
  slot.dataset.shown = bubble.dataset.number;
  slot.replaceChildren(bubble);
  setTimeout(() => bubble.remove(), BUBBLE_TIME);
}

chat.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const body = new URLSearchParams(new FormData(form, submitter));
  const field = form.elements.text;
  // Emptied at once, so that the next message can be typed while this one travels.
  if (field) field.value = "";
  field?.focus();
  const { refusal } = await fetch(form.action, { method: "POST", body, headers: { Accept: "application/json" } })
    .then((response) => response.json())
    .catch(() => ({ refusal: chat.dataset.unsent }));
  error.textContent = refusal ?? "";
  if (refusal && field) field.value = `${body.get("text")} ${field.value}`.trim();
  chat.querySelector(".scroller").scrollTop = 0;
  refresh();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-chat-opener]")) {
    event.preventDefault();
    sheet.showModal();
    refresh();
  } else if (event.target === sheet && event.clientY < sheet.getBoundingClientRect().top) {
    sheet.close();
  }
});
document.addEventListener("chat:changed", refresh);
document.addEventListener("visibilitychange", refresh);
// The socket may have opened before this script arrived.
if (!sheet || document.querySelector("[data-online=true]")) refresh();
