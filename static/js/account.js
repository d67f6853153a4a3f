// Codes and rescue links work once, so the second of a double tap would undo the first.

const PATIENCE = 4000;
let lastSubmit = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.timeStamp - lastSubmit < PATIENCE) event.preventDefault();
  else lastSubmit = event.timeStamp;
});
