// Short deadlines come with overnight grace, until the host decides otherwise.
const form = document.querySelector(".room-form");
let decided = false;

form.addEventListener("change", ({ target }) => {
  if (target.name === "grace") decided = true;
  if (target.name === "pace" && !decided) form.elements.grace.checked = "grace" in target.dataset;
});
