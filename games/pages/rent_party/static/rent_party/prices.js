// A market's sliders fill in its price fields, and the server says what each price would mean.

const all = (selector) => [...document.querySelectorAll(selector)];
const marketForm = () => document.querySelector(".market-form");
const fieldOf = (slider) => document.getElementById(slider.dataset.slider);
/** The last quotes, and the form that they are for. */
let quoted = {};
let asking = false;
let isStale = false;
let greeted;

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
  asking = false;
  if (isStale) askForQuotes();
}

function showSliders() {
  for (const slider of all("[data-slider]")) {
    const [field, range] = [fieldOf(slider), slider.querySelector("input")];
    range.value = Number(field.value.replace(/\D/g, ""));
    range.ariaValueText = field.value || field.placeholder;
  }
}

/** A slider's first stop stands for no price. */
function slide(slider, price) {
  const field = fieldOf(slider);
  field.value = price > Number(slider.querySelector("input").min) ? price : "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => {
  const slider = target.closest("[data-slider]");
  if (slider) return slide(slider, target.valueAsNumber);
  if (!target.closest(".market .price")) return;
  showSliders();
  askForQuotes();
});

document.addEventListener("click", ({ target }) => {
  const slider = target.closest("[data-slider]");
  if (!slider || !target.dataset.stepper) return;
  const range = slider.querySelector("input");
  const price = Math.max(range.min, Number(fieldOf(slider).value.replace(/\D/g, "")));
  slide(slider, price + range.step * target.dataset.stepper);
});

function follow() {
  const form = marketForm();
  if (!form) return;
  showSliders();
  showQuotes();
  if (all(".market .price input").some(({ value }) => value)) askForQuotes();
  // Whoever has watched the last rounds, and may be on a short clock, starts at the lots.
  if (greeted !== form.dataset.key) form.closest("[data-urgent]")?.closest(".dock").scrollIntoView();
  greeted = form.dataset.key;
}

document.addEventListener("page:updated", () => queueMicrotask(follow));
follow();
