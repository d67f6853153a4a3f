// Follows every card of Landlords from its shuffle on: a reshuffle or a theft depends on them all.

import { take } from "../js/dice/audit.js";

const HIDDEN = "";
const LAND_TAX = "top_land_tax";
const TAX_PLACES = [6, 7, 8];
const SET_ASIDE = 3;
const sorted = (cards) => [...cards].sort();

export function landlords(audit, { moves, players, rules, viewer }) {
  const { properties, actions, issues, policies: allPolicies } = moves[0].disclosed;
  const reserve = audit.shuffle(sorted(properties));
  const pile = audit.shuffle(sorted([...actions, ...issues]));
  const policies = audit.shuffle(sorted(allPolicies.filter((policy) => policy !== LAND_TAX)));
  policies.splice(TAX_PLACES[audit.chance.below(TAX_PLACES.length)] - 1, 0, LAND_TAX);

  const bySeat = () => players.map(() => []);
  const [hands, aside, shields] = [bySeat(), bySeat(), bySeat()];
  const [spent, discards] = [[], []];
  const stillIn = [...players.keys()];
  let round = 0;

  const spend = ({ seat, card }) => spent.push(take(hands[seat], card));
  /** A card that the record's viewer never saw is still tied to the seed once it is played. */
  const dealTo = (seat, shown, due) => {
    audit.card(shown === HIDDEN && seat !== viewer ? due : shown, due);
    hands[seat].push(due);
  };

  return {
    dealt: ({ properties }) => properties.forEach((home) => audit.card(home, reserve.shift())),
    turn_opened() {
      if (rules.turn_order) return;
      // Face down, one at a time, clockwise from a new seat each round.
      const first = (round - 1) % players.length;
      const order = [...stillIn.filter((seat) => seat >= first), ...stillIn.filter((seat) => seat < first)];
      reserve.splice(0, SET_ASIDE * order.length).forEach((home, place) => aside[order[place % order.length]].push(home));
    },
    turned_over: ({ seat, property }) => audit.card(property, (rules.turn_order ? reserve : aside[seat]).shift()),
    turn_ended: ({ seat }) => reserve.push(...aside[seat].splice(0)),
    lot_closed: ({ property, winner = null }) => winner === null && reserve.push(property),
    returned: ({ property }) => reserve.push(property),

    drew: ({ seat, cards }) => cards.forEach((card) => dealTo(seat, card, pile.shift())),
    reshuffled: () => pile.push(...audit.shuffle(sorted(discards.splice(0)))),
    issue_played: spend,
    action_played: spend,
    attached: ({ card }) => take(spent, card),
    detached: ({ cards }) => spent.push(...cards),
    armed: ({ seat, card }) => shields[seat].push(take(spent, card)),
    blocked: ({ seat }) => spent.push(shields[seat].shift()),
    stolen({ seat, victim, card }) {
      const loot = sorted(hands[victim].filter((held) => actions.includes(held)));
      dealTo(seat, card, take(hands[victim], loot[audit.chance.below(loot.length)]));
    },
    deal_struck(_, { disclosed }) {
      for (const { by, to, card } of disclosed?.handed ?? []) hands[to].push(take(hands[by], card));
    },
    round_began() {
      round++;
      discards.push(...spent.splice(0));
    },
    left({ seat }) {
      take(stillIn, seat);
      spent.push(...hands[seat].splice(0), ...shields[seat].splice(0));
      reserve.push(...aside[seat].splice(0));
    },

    policy_turned: ({ policy }) => audit.card(policy, policies.shift()),
    policy_decided: ({ policy, enacted }) => policy === LAND_TAX && !enacted && policies.unshift(policy),
  };
}
