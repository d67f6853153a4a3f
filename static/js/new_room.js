// Short deadlines come with overnight grace, until the host decides otherwise.
const form = document.querySelector(".room-form");
let decided = false;

form.addEventListener("change", ({ target }) => {
  if (target.name === "grace") decided = true;
  if (target.name === "pace" && !decided) form.elements.grace.checked = "grace" in target.dataset;
});

const estimate = form.querySelector("[data-estimate]");
let latest;

form.addEventListener("change", async () => {
  const asked = (latest = fetch(estimate.dataset.estimate, { method: "POST", body: new FormData(form) }));
  const text = await asked.then((answer) => (answer.ok ? answer.text() : "")).catch(() => "");
  if (asked === latest) Object.assign(estimate, { textContent: text, hidden: !text });
});
