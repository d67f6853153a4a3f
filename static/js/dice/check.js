// Checks a game's record against its own seed. It reads no page, and asks the server nothing.

import { Audit, Mismatch, same } from "./audit.js";
import { Chance, hashOf } from "./chance.js";
import { landlords } from "../../landlords/dice.js";
import { rentParty } from "../../rent_party/dice.js";

const FORMAT = "rentparty-game/1";
const FOLLOWERS = new Map([["rent_party", rentParty], ["landlords", landlords]]);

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
  const { seed, seed_hash: hash, nonces } = record.dice;
  const audit = new Audit(new Chance(seed, nonces.map(({ nonce }) => nonce)));
  const seating = audit.chance.shuffled(nonces).map(({ seat }) => seat);
  const findings = [
    finding("hash", hashOf(seed) === hash),
    ...againstMemory(record, memory),
    numbering(record),
    finding("seating", same(seating, [...record.players.keys()])),
    follow(record, audit),
  ];
  return { passed: findings.every(({ result }) => result !== "bad"), findings, worked: audit.worked };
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

function follow(record, audit) {
  try {
    audit.move = 1;
    const follower = new Map(Object.entries(FOLLOWERS.get(record.game)(audit, record)));
    for (const move of record.moves) {
      audit.move = move.number;
      for (const fact of move.facts) follower.get(fact.fact)?.(fact, move);
    }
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
