// Shows a result one beat at a time. The page is right throughout: what is to come is only held back.

import { wants } from "../site.js";
import { sound } from "./sound.js";

const FIRST = 600;
const BEATS = {
  flip: { from: { transform: "rotateY(90deg)", opacity: 0 }, wait: 480, sound: "turn" },
  rise: { from: { translate: "0 0.6rem", opacity: 0 }, wait: 600, sound: "count" },
  stamp: { from: { scale: 3, opacity: 0 }, wait: 850, sound: "pop" },
  until: { from: { opacity: 1 }, wait: 0 },
  cheer: { from: { scale: 0.4, opacity: 0 }, wait: 0, sound: "cheer" },
};

document.documentElement.dataset.stages = "";

/** Plays `[data-beat]` elements by their `data-order`. With no motion, only the last beat sounds. */
export function stage(elements) {
  const orders = [...new Set(elements.map(({ dataset }) => Number(dataset.order)))].sort((one, other) => one - other);
  const animations = [];
  let delay = FIRST;
  let isHurried = !wants("motion");
  for (const order of orders) {
    const together = elements.filter(({ dataset }) => Number(dataset.order) === order);
    const beat = BEATS[together[0].dataset.beat];
    const timer = together[0].animate(null, delay);
    timer.onfinish = () => (!isHurried || order === orders.at(-1)) && sound(beat.sound);
    const timing = { delay, duration: 320, easing: "ease-out", fill: "backwards" };
    animations.push(timer, ...together.map((one) => one.animate([{ ...BEATS[one.dataset.beat].from, offset: 0 }], timing)));
    delay += beat.wait;
  }
  const unfinished = () => animations.filter(({ playState }) => playState !== "finished");
  function skip() {
    isHurried = true;
    for (const animation of unfinished()) animation.finish();
  }
  if (isHurried) skip();
  return {
    finished: Promise.allSettled(animations.map(({ finished }) => finished)),
    skip,
    hold: (isHeld) => unfinished().forEach((animation) => (isHeld ? animation.pause() : animation.play())),
  };
}
