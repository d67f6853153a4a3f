// The rules page: demos that update in place, and a search through the questions.

import "../js/table/motion.js";
import { update } from "../js/table/regions.js";
import { stage } from "../js/table/staging.js";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
let latest = 0;

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const demo = form.closest(".demo");
  if (!demo) return;
  event.preventDefault();
  const query = new URLSearchParams(new FormData(form));
  query.set(submitter.name, submitter.value);
  const mine = ++latest;
  const response = await fetch(`${demo.dataset.source}?${query}`).catch(() => null);
  if (!response?.ok) return location.assign(`?${query}#${demo.id}`);
  const html = await response.text();
  if (mine !== latest) return;
  update({ [demo.dataset.region]: html });
  stage(all("[data-beat]", demo));
});

const search = document.querySelector("[data-search]");
const found = document.querySelector("[data-found]");
const plain = (text) => text.toLocaleLowerCase().normalize("NFKD").replace(/[\p{M}’']/gu, "");

function filter() {
  const words = plain(search.value).match(/[\p{L}\p{N}]+/gu) ?? [];
  const matches = (element) => {
    const text = plain(all(":scope > :not(.demo)", element).map((part) => part.textContent).join(" "));
    return words.every((word) => text.includes(word));
  };
  document.body.classList.toggle("searching", words.length > 0);
  for (const question of all(".question")) {
    question.hidden = !matches(question);
    for (const fold of all("details", question)) fold.open = words.length ? matches(fold) : "unfolded" in fold.dataset;
  }
  found.textContent = words.length ? `${found.dataset.found} ${all(".question:not([hidden])").length}` : "";
}

search.addEventListener("input", filter);
// A link must not lead to something that the search has hidden.
document.addEventListener("click", ({ target }) => {
  if (!search.value || !target.closest("a[href^='#']")) return;
  search.value = "";
  filter();
});
