// Follows the board game's dice, decks and lots. It returns what to do for each kind of fact.

import { take } from "../js/dice/audit.js";

const DECK = [...Array(16).keys()];
const PASS_CARD = { lucky: 10, mail: 2 };
const DEEDS = [1, 3, 5, 6, 8, 9, 11, 12, 13, 14, 15, 16, 18, 19, 21, 23, 24, 25, 26, 27, 28, 29, 31, 32, 34, 35, 37, 39];
const DEEDS_DEALT = 2;
const LOTS = [1, 5, 6, 11, 16, 21, 26, 31, 37];

export function rentParty(audit, { rules }) {
  const decks = { lucky: audit.shuffle(DECK), mail: audit.shuffle(DECK) };
  const deeds = rules.quick_deal ? audit.shuffle(DEEDS) : [];
  const lots = rules.market_days ? audit.shuffle(LOTS) : undefined;
  const held = [];
  let queue;

  return {
    rolled: ({ dice }) => audit.roll(dice),
    rolled_for_rent: ({ dice }) => audit.roll(dice),
    dealt({ seat, deeds: shown }) {
      const due = deeds.slice(seat * DEEDS_DEALT, (seat + 1) * DEEDS_DEALT).sort((a, b) => a - b);
      audit.compare(shown.length, DEEDS_DEALT);
      shown.forEach((deed, place) => audit.card(deed, due[place]));
    },
    lots_shuffled({ lots: shown }) {
      audit.compare(shown, lots);
      queue = lots;
    },
    market_opened({ lots: shown }) {
      // Which lots a market skips is a rule, but their order is the shuffle's.
      audit.compare(shown, queue?.filter((lot) => shown.includes(lot)));
      queue = [...queue.filter((lot) => !shown.includes(lot)), ...shown];
    },
    card_drawn({ deck, card }) {
      audit.card(card, decks[deck][0]);
      decks[deck].push(decks[deck].shift());
    },
    pass_kept({ deck }) {
      audit.compare(PASS_CARD[deck], decks[deck].pop());
      held.push(deck);
    },
    pass_returned({ deck }) {
      decks[deck].push(PASS_CARD[take(held, deck)]);
    },
  };
}
