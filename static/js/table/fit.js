// Tells the board how much of the screen is taken, so that a tall dock shrinks it and hides nothing.

const table = document.querySelector(".table");
const parts = [".top", ".seating", ".dock"].map((part) => table.querySelector(part));
const foot = table.querySelector("[data-foot]");

function fit() {
  const boxes = parts.map((part) => part.getBoundingClientRect());
  // A dock that goes on below the screen marks how much of it must be in view.
  const mustShow = table.querySelector("[data-dock-top]")?.getBoundingClientRect();
  if (mustShow) boxes[2].height = mustShow.bottom - boxes[2].top;
  const [top, seating, dock] = boxes.map(({ height }) => Math.ceil(height));
  table.style.setProperty("--taken", `${top + seating + dock}px`);
  table.style.setProperty("--dock", `${dock}px`);
  // A long card at the board's foot makes the board taller, and not its spaces smaller.
  if (foot) table.style.setProperty("--foot-height", `${foot.offsetHeight}px`);
}

fit();
// Fitting resizes the page, which from inside an observer is an error to whoever observes that.
const observer = new ResizeObserver(() => requestAnimationFrame(fit));
for (const part of parts) observer.observe(part);
if (foot) observer.observe(foot);
// At once and first, since motion.js is about to measure where things are.
document.addEventListener("page:updated", fit, { capture: true });
// And last, once times are local again: the observer sees no change in a size that comes back.
document.addEventListener("page:updated", () => queueMicrotask(fit));
