// Enter presses once however long it is held, and never sends a form of several fields.

import { isShown, unsettle } from "./taps.js";

const isField = (element) => element.matches("input:not([type=submit]), select, textarea");

addEventListener("keydown", (event) => {
  const { key, target, repeat, isComposing } = event;
  if (key !== "Enter" || isComposing || target.matches("textarea")) return;
  if (repeat) return event.preventDefault();
  if (!target.form || !isField(target)) return;
  const controls = [...target.form.elements].filter((one) => !one.disabled && isShown(one));
  const others = controls.filter((one) => isField(one) && one.name !== target.name);
  if (!others.length) return;
  event.preventDefault();
  // It goes on to the next field, and from the last to the button that it would have pressed.
  const later = others.filter((one) => controls.indexOf(one) > controls.indexOf(target));
  const next = later.find((one) => one.type !== "radio" || one.checked) ?? later[0] ?? controls.find((one) => one.type === "submit");
  next?.focus();
  if (!later.length) unsettle(next);
});
