// Tells the board how much of the screen is taken, so that a tall dock shrinks it and hides nothing.

const table = document.querySelector(".table");
const parts = [".top", ".seating", ".dock"].map((part) => table.querySelector(part));

const observer = new ResizeObserver(() => {
  const [top, seating, dock] = parts.map((part) => Math.ceil(part.getBoundingClientRect().height));
  table.style.setProperty("--taken", `${top + seating + dock}px`);
  document.documentElement.style.setProperty("--dock", `${dock}px`);
});
for (const part of parts) observer.observe(part);
