// The browser's own notes on a game's dice, which the server never sees and cannot change.

/** A browser that keeps no storage just has no notes. */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`dice:${name}`));
  } catch {
    return null;
  }
}

export function keep(name, note) {
  try {
    localStorage.setItem(`dice:${name}`, JSON.stringify(note));
  } catch {}
}
