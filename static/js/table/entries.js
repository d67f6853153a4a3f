// What was entered in a sheet waits in the tab's storage until it is sent.
//
// Each form's key names its seat, and its partner or decision, so no other form is filled from it.

import { differsFromServer } from "../morph.js";

const PREFIX = `entered:${location.pathname} `;

/** A draft and its review are one offer. Any other form is one of the sheet that `query` names. */
function keyOf(form, query) {
  const { by, to } = form.elements;
  return PREFIX + (by && to ? `offer ${by.value} ${to.value}` : `${new URLSearchParams(query).get("sheet")} ${form.dataset.key}`);
}

export const keep = (form, query, fields) => sessionStorage?.setItem(keyOf(form, query), fields);
export const forget = (form, query) => sessionStorage?.removeItem(keyOf(form, query));

export function forgetAll() {
  for (const key of Object.keys(sessionStorage ?? {})) if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
}

/** Gives a field its own among the `values` of its name, and takes that from them. */
function fill(field, values) {
  const isTicked = field.type === "checkbox" || field.type === "radio";
  const choices = isTicked ? [field] : field.options && [...field.options];
  const at = values.findIndex((value) => !choices || choices.some((choice) => choice.value === value));
  if (at < 0 && field.type !== "checkbox") return;
  const [value] = at < 0 ? [] : values.splice(at, 1);
  const [property, wanted] = isTicked ? ["checked", at >= 0] : ["value", value];
  if (field[property] === wanted) return;
  field[property] = wanted;
  field.closest("details")?.setAttribute("open", "");
}

export function fillIn(fields, values) {
  const left = {};
  for (const field of fields) if (field.name) fill(field, (left[field.name] ??= values.getAll(field.name)));
}

/** Fills the form in again, and gives what was kept for it, if anything was. */
export function restore(form, query) {
  const stored = sessionStorage?.getItem(keyOf(form, query));
  if (!stored) return null;
  const kept = new URLSearchParams(stored);
  const { sheet } = form.elements;
  if (sheet) kept.set("sheet", sheet.value);
  // Rows that have gone keep their places only while the sheet is open.
  kept.delete("listed");
  const fields = [...form.querySelectorAll("input[name]:enabled, select")];
  // What was entered before the scripts came is newer than what was kept.
  const entered = new Set(fields.filter(differsFromServer).map(({ name }) => name));
  for (const name of entered) kept.delete(name);
  for (const [name, value] of new FormData(form)) if (entered.has(name)) kept.append(name, value);
  // A draft's hidden fields say how things stood. Any other form's are the server's.
  fillIn(fields.filter(({ type }) => sheet || type !== "hidden"), kept);
  return `${kept}`;
}
