// A market's sliders fill in its price fields, and the server says what each price would mean.

import { clearRefusals } from "../js/refusals.js";

const ARROWS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const all = (selector) => [...document.querySelectorAll(selector)];
const marketForm = () => document.querySelector(".market-form");
const fieldOf = (slider) => document.getElementById(slider.dataset.slider);
/** The last quotes, and the form that they are for. */
let quoted = {};
let asking = false;
let isStale = false;
let greeted;

/** Anything but bare digits is the server's to read, and it says how in the lot's quote. */
function priceOf(slider) {
  const { value } = fieldOf(slider);
  const { id } = slider.closest(".lot").querySelector("[data-quote]");
  return Number(/^\d*$/.test(value) ? value : (quoted.quotes?.find((quote) => quote.id === id)?.dataset.quote ?? 0));
}

function showQuotes() {
  if (quoted.key !== marketForm()?.dataset.key) return;
  for (const quote of quoted.quotes ?? []) {
    const shown = document.getElementById(quote.id);
    if (shown && shown.innerHTML !== quote.innerHTML) shown.innerHTML = quote.innerHTML;
  }
}

/** One request at a time, and then one for wherever the thumb has got to. */
async function askForQuotes() {
  const form = marketForm();
  isStale = asking;
  if (asking || !form) return;
  asking = true;
  const { key } = form.dataset;
  const body = new URLSearchParams(new FormData(form));
  body.set("preview", "part");
  body.set("csrfmiddlewaretoken", document.querySelector(".table").dataset.csrf ?? "");
  const answer = fetch(location.pathname, { method: "POST", body });
  const html = await answer.then((response) => (response.ok ? response.text() : "")).catch(() => "");
  const quotes = [...new DOMParser().parseFromString(html, "text/html").querySelectorAll("[data-quote]")];
  // No quote is better than one for another price.
  quoted = { key, quotes: quotes.length ? quotes : all("[data-quote]").map((quote) => quote.cloneNode()) };
  showQuotes();
  if (!isStale) showSliders();
  asking = false;
  if (isStale) askForQuotes();
  else marketForm()?.removeAttribute("data-quoting");
}

function showSliders() {
  for (const slider of all("[data-slider]")) {
    const [field, range] = [fieldOf(slider), slider.querySelector("input")];
    range.value = priceOf(slider);
    range.ariaValueText = field.value || field.placeholder;
  }
}

/** Below its lowest price, a slider stands for none. */
function slide(slider, price) {
  const field = fieldOf(slider);
  field.value = price < slider.dataset.lowest ? "" : price;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function step(slider, direction) {
  const next = priceOf(slider) + direction * slider.querySelector("input").step;
  slide(slider, direction > 0 ? Math.max(next, slider.dataset.lowest) : next);
}

document.addEventListener("input", ({ target }) => {
  const slider = target.closest("[data-slider]");
  if (slider) {
    const isNearLowest = 2 * target.valueAsNumber > Number(target.min) + Number(slider.dataset.lowest);
    slide(slider, isNearLowest ? Math.max(target.valueAsNumber, slider.dataset.lowest) : 0);
  } else if (target.closest(".market .price")) {
    clearRefusals(target.closest(".lot"));
    target.form.toggleAttribute("data-quoting", true);
    showSliders();
    askForQuotes();
  }
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-slider] button")) step(target.parentElement, Number(target.dataset.stepper));
});

document.addEventListener("keydown", (event) => {
  if (!(event.key in ARROWS && event.target.matches("[data-slider] input"))) return;
  event.preventDefault();
  step(event.target.closest("[data-slider]"), ARROWS[event.key]);
});

function follow() {
  const form = marketForm();
  if (!form) {
    // The board is above where the lots were.
    if (greeted) scrollTo(0, 0);
    greeted = null;
    return;
  }
  showSliders();
  showQuotes();
  if (all(".market .price input").some(({ value }) => value)) askForQuotes();
  // Whoever has watched the last rounds, and may be on a short clock, starts at the lots.
  if (greeted !== form.dataset.key) form.closest("[data-urgent]")?.closest(".dock").scrollIntoView();
  greeted = form.dataset.key;
}

document.addEventListener("page:updated", () => queueMicrotask(follow));
follow();
