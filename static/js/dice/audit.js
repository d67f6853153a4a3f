// What a game's follower works with: the seed's draws, and a list of all that it has compared.

export class Mismatch extends Error {
  constructor(shown, due) {
    super();
    Object.assign(this, { shown, due });
  }
}

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Audit {
  move = 0;
  /** Each has a `move`, a `kind` (roll, card or shuffle) and a `value`. */
  worked = [];

  constructor(chance) {
    this.chance = chance;
  }

  note(kind, value) {
    this.worked.push({ move: this.move, kind, value });
    return value;
  }

  shuffle(items) {
    return [...this.note("shuffle", this.chance.shuffled(items))];
  }

  roll(shown) {
    this.compare(shown, this.note("roll", this.chance.dice()));
  }

  card(shown, due) {
    this.compare(shown, this.note("card", due));
  }

  compare(shown, due) {
    if (due === undefined || !same(shown, due)) throw new Mismatch(shown, due);
  }
}

/** Takes a card out of a pile or a hand that must hold it. */
export function take(cards, card) {
  const place = cards.indexOf(card);
  if (place < 0) throw new RangeError();
  return cards.splice(place, 1)[0];
}
