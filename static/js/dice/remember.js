// Notes the seed's hash, on an invite or in a lobby, and the nonce that a form sends.

import { keep, recall } from "./memory.js";

document.addEventListener("submit", ({ target: form, submitter }) => {
  const nonce = form.querySelector("input[data-nonce]")?.value;
  if (nonce) keep("sent", { nonce, from: location.href.split("#")[0] });
  // Sitting down can start the game, and then no lobby follows.
  const table = form.querySelector("[data-seed-hash]")?.dataset.table;
  if (nonce && table && !submitter?.name) keep(table, { ...recall(table), nonce });
});

const lobby = document.querySelector("[data-seed-hash]");
if (lobby) {
  const { table, seedHash, seat, seatNonce } = lobby.dataset;
  // The first hash stands for good. A nonce stands for as long as the seat that it came with.
  const note = recall(table) ?? { hash: seedHash, at: Date.now() };
  if (seat !== undefined && seat !== note.seat) {
    const sent = recall("sent");
    const nonce = seat && sent?.from === document.referrer ? sent.nonce : undefined;
    Object.assign(note, { seat, nonce, taken: nonce === seatNonce });
  }
  keep(table, note);
  keep("sent", null);
}
