// Offers the players' names while an @name is being typed. The server decides whom a message names.

const field = document.querySelector("#chat-text");
const picker = document.querySelector("[data-names]");
const SIGN_AND_START = /(?<before>^|[^\p{Lu}\p{Ll}\p{N}])[@＠](?<start>[^@＠]*)$/u;
const bare = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Where the @ before the caret stands, and what has been typed after it. */
function unfinished() {
  const found = SIGN_AND_START.exec(field.value.slice(0, field.selectionStart));
  return found && { at: found.index + found.groups.before.length, start: bare(found.groups.start) };
}

function showNames() {
  const typed = unfinished();
  const buttons = [...picker.querySelectorAll("[data-name]")];
  for (const button of buttons) button.hidden = !typed || !` ${bare(button.dataset.name)}`.includes(` ${typed.start}`);
  picker.hidden = buttons.every(({ hidden }) => hidden);
}

function insert(text, from) {
  field.focus();
  field.setRangeText(text, from, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

if (picker) {
  const chat = picker.closest("[data-chat]");
  for (const name of ["input", "keyup", "click"]) field.addEventListener(name, showNames);
  document.addEventListener("page:updated", showNames);
  chat.addEventListener("submit", () => (picker.hidden = true));
  // A phone's keyboard stays up for as long as the field keeps the focus.
  chat.addEventListener("mousedown", (event) => event.target.closest("[data-name], [data-sign]") && event.preventDefault());
  chat.addEventListener("click", ({ target }) => {
    const [name, typed] = [target.closest("[data-name]")?.dataset.name, unfinished()];
    if (name) insert(`@${name} `, typed?.at ?? field.selectionStart);
    else if (target.closest("[data-sign]") && typed?.start !== "") {
      insert(/\S$/.test(field.value.slice(0, field.selectionStart)) ? " @" : "@", field.selectionStart);
    }
  });
}
