// Draws from a seed, as docs/dice.md sets out. Plain http has no crypto.subtle, hence the library.

import { hmac } from "../../vendor/noble-hashes/hmac.js";
import { sha256 } from "../../vendor/noble-hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "../../vendor/noble-hashes/utils.js";

export const hashOf = (seed) => bytesToHex(sha256(utf8ToBytes(seed)));

export class Chance {
  draws = 0;

  constructor(seed, nonces) {
    this.useSeed(seed);
    this.nonces = nonces.join(",");
  }

  useSeed(seed) {
    this.key = utf8ToBytes(seed);
  }

  below(limit) {
    const digest = hmac(sha256, this.key, utf8ToBytes(`${this.nonces}:${this.draws++}`));
    return Number(BigInt(`0x${bytesToHex(digest)}`) % BigInt(limit));
  }

  dice() {
    const throwOf36 = this.below(36);
    return [Math.floor(throwOf36 / 6) + 1, (throwOf36 % 6) + 1];
  }

  shuffled(items) {
    const deck = [...items];
    for (let last = deck.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [deck[last], deck[other]] = [deck[other], deck[last]];
    }
    return deck;
  }
}
