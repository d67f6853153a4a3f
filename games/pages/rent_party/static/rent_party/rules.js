// The rules page: demos that update in place, and a search through the questions.

import "../js/table/motion.js";
import { update } from "../js/table/regions.js";
import { stage } from "../js/table/staging.js";
import { searcher } from "../js/word-search.js";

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
const { content, dataset } = document.querySelector("[data-synonyms]");
const scorerFor = searcher(all("p", content).map((line) => line.textContent), dataset.fillers);
const otherNames = all("[data-name]", content);

/** A place is found by its name in any language, since a friend may have used theirs. */
function textOf(element) {
  const text = all(":scope > :not(.demo)", element).map((part) => part.textContent).join(" ");
  return [text, ...otherNames.filter((one) => text.includes(one.dataset.name)).map((one) => one.dataset.others)].join(" ");
}

/** When no question has all of the words, those that have the most are shown. */
function filter() {
  const score = scorerFor(search.value);
  const scores = new Map(all(".question").map((question) => [question, score?.(textOf(question)) ?? 1]));
  const best = Math.max(1, ...scores.values());
  document.body.classList.toggle("searching", Boolean(score));
  for (const [question, points] of scores) {
    question.hidden = points < best;
    for (const fold of all("details", question)) fold.open = score ? score(textOf(fold)) > 0 : "unfolded" in fold.dataset;
  }
  found.textContent = score ? `${found.dataset.found} ${all(".question:not([hidden])").length}` : "";
}

search.addEventListener("input", filter);
if (search.value) filter();
// A link must not lead to something that the search has hidden.
document.addEventListener("click", ({ target }) => {
  if (!search.value || !target.closest("a[href^='#']")) return;
  search.value = "";
  filter();
});
