// Brings part of a page up to date without changing what someone is entering.
//
// Whatever a person can change or be at is paired with its like in the new HTML, by what it is and
// never by where it is. A field with no like goes, with what it held.

export const FIELDS = "input:not([type=hidden]), select, textarea";
const FOLDS = "details, dialog";
const touched = new WeakSet();
const scrolled = new WeakSet();

document.addEventListener("input", ({ target }) => touched.add(target), true);
document.addEventListener("scroll", ({ target }) => scrolled.add(target), true);
document.addEventListener("reset", ({ target }) => [...target.elements].forEach((field) => touched.delete(field)));
// The answer to a plain post brings back what was typed, of which later updates know nothing.
if ("posted" in document.documentElement.dataset) {
  for (const field of document.querySelectorAll("[data-move] input:not([type=hidden])")) if (field.value) touched.add(field);
}

const isTicked = (field) => field.type === "checkbox" || field.type === "radio";

/** Typing can come before this script does, and another script's change sends no event. */
export function differsFromServer(field) {
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((one) => one.defaultSelected));
  return isTicked(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

function identity(element) {
  const read = (name) => element.getAttribute(name);
  if (element.matches(FIELDS)) {
    const form = element.closest("form");
    return [form?.dataset.key ?? form?.getAttribute("id"), element.type, element.name || element.id, isTicked(element) && element.value].join();
  }
  if (element.id) return element.id;
  if (element.matches("a, button")) return read("href") ?? (element.name ? `${element.name}=${element.value}` : element.textContent);
  if (element.matches("summary")) return identity(element.parentElement);
  return element.querySelector(":scope > summary")?.textContent ?? read("class");
}

/** Of several that are alike, such as two copies of a card, the second is paired with the second. */
function twinOf(element, old, fresh) {
  const wanted = identity(element);
  const alike = (root) => [...root.querySelectorAll(element.localName)].filter((one) => identity(one) === wanted);
  return alike(fresh)[alike(old).indexOf(element)];
}

/** The properties that are the person's, and not the server's. */
function stateOf(element, twin) {
  const state = scrolled.has(element) ? { scrollLeft: element.scrollLeft, scrollTop: element.scrollTop } : {};
  if (element.matches(FOLDS)) state.open = element.open;
  const isWithdrawn = twin.options && ![...twin.options].some(({ value }) => value === element.value);
  if (element.matches(FIELDS) && !isWithdrawn && (touched.has(element) || differsFromServer(element))) {
    const property = isTicked(element) ? "checked" : "value";
    state[property] = element[property];
  }
  return state;
}

// A script that `innerHTML` has parsed never runs, and the final screen brings one.
export const parse = (html) => new DOMParser().parseFromString(`<template>${html}</template>`, "text/html").querySelector("template").content;

/** Makes the children of `part` like those of `fresh`, which it uses up. */
export function morph(part, fresh) {
  const focused = document.activeElement;
  let toFocus = focused !== part && part.contains(focused) && part.closest("[tabindex]");
  const pairs = [...part.querySelectorAll("*")]
    .filter((one) => one === focused || scrolled.has(one) || one.matches(`${FIELDS}, ${FOLDS}`))
    .map((one) => [one, twinOf(one, part, fresh)]);

  // Idiomorph keeps an element whose id is on both sides, and reuses no other that has an id.
  const kept = new Map();
  for (const [number, [one, twin]] of pairs.entries()) {
    if (twin) kept.set(one, { twin, state: stateOf(one, twin), isUnnamed: !twin.id });
    one.id = twin ? (twin.id ||= `morphing-${number}`) : `gone-${number}`;
  }
  Idiomorph.morph(part, [...fresh.childNodes], {
    morphStyle: "innerHTML",
    // Writing a value, even for a moment, would move the caret and end a word being composed.
    callbacks: { beforeAttributeUpdated: (name, one) => !(name in (kept.get(one)?.state ?? {})) },
  });

  for (const [old, { twin, state, isUnnamed }] of kept) {
    const one = part.querySelector(`#${CSS.escape(twin.id)}`);
    if ("value" in state && !one.options) one.defaultValue = twin.defaultValue;
    if ("checked" in state) one.defaultChecked = twin.defaultChecked;
    if ("value" in state || "checked" in state) touched.add(one);
    for (const [name, value] of Object.entries(state)) if (one[name] !== value) one[name] = value;
    if (isUnnamed) one.removeAttribute("id");
    if (old === focused) toFocus = one;
  }
  // A keyboard whose button has gone carries on from the same place, not from the top.
  if (toFocus && toFocus !== document.activeElement) toFocus.focus({ preventScroll: true });
}
