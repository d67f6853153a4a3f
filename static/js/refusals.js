// Shows why the server refused a form.

export function clearRefusals(within = document) {
  for (const slot of within.querySelectorAll("[data-refusal]")) slot.replaceChildren();
}

/** Shows the server's answer to `form` in place of any earlier one. */
export function showRefusal(form, { refusal }) {
  clearRefusals();
  if (!refusal) return;
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: refusal });
  (document.querySelector("dialog[open]") ?? document).querySelector("[data-refusal]").append(notice);
}
