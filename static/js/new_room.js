// Short deadlines come with overnight grace, until the host decides otherwise.
const form = document.querySelector(".room-form");
const { grace } = form.elements;
let decided = grace?.checked !== grace?.defaultChecked;

form.addEventListener("change", ({ target }) => {
  if (target.name === "grace") decided = true;
  if (target.name === "pace" && !decided) grace.checked = "grace" in target.dataset;
});

// The last strike follows the preset too, and a strict one allows no stand-in.
const lastStrike = form.elements.last_strike;
let chosen = lastStrike?.value;

function followPreset({ target }) {
  if (target?.name === "last_strike") chosen = target.value;
  const preset = form.querySelector("[name=preset]:checked")?.dataset ?? {};
  const usual = "keepsSeats" in preset ? "stand_in" : "forfeit";
  lastStrike.value = "strict" in preset ? "forfeit" : chosen || usual;
  form.querySelector("[name=last_strike][value=stand_in]").disabled = "strict" in preset;
}

if (lastStrike) {
  followPreset({});
  form.addEventListener("change", followPreset);
}

const estimate = form.querySelector("[data-estimate]");
let latest;

form.addEventListener("change", async () => {
  const asked = (latest = fetch(estimate.dataset.estimate, { method: "POST", body: new FormData(form) }));
  const text = await asked.then((answer) => (answer.ok ? answer.text() : "")).catch(() => "");
  if (asked === latest) Object.assign(estimate, { textContent: text, hidden: !text });
});
