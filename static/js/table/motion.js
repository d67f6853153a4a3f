// Shows what an update changed. The page is already right: nothing here holds up a decision.

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const HOP = 110;
const LONGEST_WALK = 1300;
const all = (selector) => [...document.querySelectorAll(selector)];
let before = new Map();
let stood = new Map();

function center(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The spaces between two: the short way back for a few steps, none for a trip to Jail. */
function route(piece, from, to) {
  const spaces = all("[data-space]");
  const ahead = (to - from + spaces.length) % spaces.length;
  const steps = ahead > spaces.length - 4 ? ahead - spaces.length : ahead;
  if ("carried" in piece.dataset) return [];
  const at = (step) => (from + (step + 1) * Math.sign(steps) + spaces.length) % spaces.length;
  return Array.from({ length: Math.abs(steps) }, (_, step) => spaces[at(step)]);
}

const effects = {
  hop(piece, from, to) {
    const [endX, endY] = center(piece);
    const stops = [stood.get(piece.id), ...route(piece, +from, +to).map(center), [endX, endY]];
    const frame = (x, y, scale) => ({ translate: `${x - endX}px ${y - endY}px`, scale });
    const frames = stops.flatMap(([x, y], index) => {
      const [nextX, nextY] = stops[index + 1] ?? [];
      const landed = frame(x, y, 1);
      return nextX === undefined ? [landed] : [landed, frame((x + nextX) / 2, (y + nextY) / 2 - 7, 1.35)];
    });
    const duration = Math.min(LONGEST_WALK, Math.max(500, HOP * stops.length));
    piece.animate(frames, duration);
    // The bubble that it will stand in appears when it gets there.
    if (piece.matches(":only-child")) piece.parentElement.animate({ background: ["none", "none"] }, duration);
  },
  tumble(dice) {
    [...dice.children].forEach((die, index) => {
      const start = { rotate: `${index ? 400 : -400}deg`, translate: `${index ? 60 : -60}% -90%`, scale: 1.4, offset: 0 };
      die.animate([start], { duration: 520, easing: "cubic-bezier(.2,.9,.4,1.15)" });
    });
  },
  turn(card) {
    const frames = { transform: ["perspective(30rem) rotateY(90deg)", "perspective(30rem) rotateY(0)"] };
    card.animate(frames, { duration: 380, easing: "ease-out" });
  },
  pop(element) {
    element.animate({ scale: [1.5, 1] }, { duration: 320, easing: "ease-out" });
  },
  count(amount, from, to) {
    const change = document.createElement("span");
    const { left, top } = amount.getBoundingClientRect();
    change.className = `change ${to - from > 0 ? "gain" : "loss"}`;
    change.ariaHidden = true;
    change.textContent = (to - from).toLocaleString(document.documentElement.lang, { signDisplay: "always" });
    Object.assign(change.style, { left: `${left + scrollX}px`, top: `${top + scrollY}px` });
    document.body.append(change);
    const frames = calm.matches ? {} : { translate: ["0 0.6rem", "0 0", "0 -0.5rem"], opacity: [1, 1, 0] };
    change.animate(frames, 1800).onfinish = () => change.remove();
  },
};

document.addEventListener("page:updating", () => {
  before = new Map(all("[data-motion]").map(({ id, dataset }) => [id, dataset.value]));
  stood = new Map(all("[data-motion=hop]").map((piece) => [piece.id, center(piece)]));
});

document.addEventListener("page:updated", () => {
  if (document.hidden) return;
  for (const element of all("[data-motion]")) {
    const { motion, value } = element.dataset;
    const was = before.get(element.id);
    if (!value || was === value || (calm.matches && motion !== "count")) continue;
    if (was !== undefined || !["hop", "count"].includes(motion)) effects[motion](element, was, value);
  }
});
