// Checks a game's record against its own seed. It reads no page, and asks the server nothing.

import { Audit, Mismatch, same } from "./audit.js";
import { Chance, hashOf } from "./chance.js";
import { landlords } from "../../landlords/dice.js";
import { rentParty } from "../../rent_party/dice.js";

const FORMAT = "rentparty-game/1";
const FOLLOWERS = new Map([["rent_party", rentParty], ["landlords", landlords]]);

const ORDER_GIVEN = "table_order_given";
const PUT_BACK = "table_seats_put_back";

const finding = (name, passed, values = {}) => ({ name, result: passed ? "good" : "bad", values });

export function isRecord(record) {
  const { format, game, dice, moves, players } = record ?? {};
  const isText = (value) => typeof value === "string";
  return (
    format === FORMAT && FOLLOWERS.has(game) && [moves, players, dice?.nonces].every(Array.isArray) &&
    isText(dice.seed) && dice.nonces.every((share) => isText(share?.nonce))
  );
}

/** `memory` is what this browser noted in the game's lobby, if it was there. */
export function check(record, memory) {
  const { seed, seed_hash: hash } = record.dice;
  const { audit, seating } = begin(record);
  const findings = [
    finding("hash", hashOf(seed) === hash),
    ...againstMemory(record, memory),
    numbering(record),
    againstSeats(record, seating),
    follow(record, audit),
  ];
  return { passed: findings.every(({ result }) => result !== "bad"), findings, worked: audit.worked };
}

function begin({ dice: { seed, nonces } }) {
  const audit = new Audit(new Chance(seed, nonces.map(({ nonce }) => nonce)));
  return { audit, seating: audit.chance.shuffled(nonces).map(({ seat }) => seat) };
}

function againstSeats({ moves, players }, seating) {
  const facts = moves[0]?.facts;
  if (Array.isArray(facts) && facts[0]?.fact === ORDER_GIVEN) return { name: "seating", result: "open", values: {} };
  return finding("seating", same(seating, [...players.keys()]));
}

function againstMemory({ dice, viewer }, memory) {
  if (!memory) return [{ name: "memory", result: "open", values: { hash: dice.seed_hash } }];
  const findings = [finding("memory", memory.hash === dice.seed_hash, memory)];
  if (memory.nonce && viewer !== null) {
    const used = dice.nonces.some(({ nonce }) => nonce === memory.nonce);
    // Someone who already had their seat, from another device, sent a nonce for nothing.
    findings.push(used || memory.taken ? finding("nonce", used, memory) : { name: "nonce", result: "open", values: memory });
  }
  return findings;
}

function numbering({ moves, move_count: count }) {
  const astray = moves.findIndex((move, place) => move?.number !== place + 1);
  const move = (astray < 0 ? moves.length : astray) + 1;
  return finding("moves", astray < 0 && moves.length === count, { moves: count, move });
}

function followMoves(record, moves, audit) {
  audit.move = 1;
  const follower = new Map(Object.entries(FOLLOWERS.get(record.game)(audit, record)));
  follower.set(PUT_BACK, ({ seed_hash: hash }) => {
    const seed = record.dice.later_seeds.find((later) => hashOf(later) === hash);
    if (seed === undefined) throw new RangeError();
    audit.chance.useSeed(seed);
  });
  for (const move of moves) {
    audit.move = move.number;
    for (const fact of move.facts) follower.get(fact.fact)?.(fact, move);
  }
}

function follow(record, whole) {
  let audit = whole;
  try {
    let standing = [];
    for (const move of record.moves) {
      whole.move = move.number;
      const putBack = move.facts.find(({ fact }) => fact === PUT_BACK);
      if (putBack) {
        // The moves that were undone are checked too, as a game that stopped there.
        audit = begin(record).audit;
        followMoves(record, standing, audit);
        audit = whole;
        standing = standing.filter(({ number }) => number <= putBack.back_to);
      }
      standing.push(move);
    }
    followMoves(record, standing, audit);
  } catch (fault) {
    const { shown, due } = fault;
    const isPlain = fault instanceof Mismatch && due !== undefined;
    return finding(isPlain ? "draws" : "draws-broken", false, { move: audit.move, shown, due });
  }
  const { draws } = audit.chance;
  if (draws !== record.dice.draws) return finding("draws-count", false, { shown: record.dice.draws, due: draws });
  const count = (wanted) => audit.worked.filter(({ kind }) => kind === wanted).length;
  return finding("draws", true, { roll: count("roll"), card: count("card"), shuffle: count("shuffle") });
}
