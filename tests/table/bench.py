"""A pure table on a pretend clock."""

from datetime import UTC, datetime, timedelta

from games.rulesets.chance import FastChance
from games.rulesets.rent_party import RENT_PARTY
from games.table import alarms, codec, extensions, play
from games.table.engine import TableEngine, apply_facts
from games.table.state import TableState
from games.table.terms import Mode, Terms
from games.table.view import view

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
# From Start: just passing by, a deed for sale, and City tax.
PLAIN, TURNIP, TAX = (4, 6), (2, 4), (1, 3)


class Scripted(FastChance):
    def __init__(self, seed=0):
        super().__init__(seed)
        self.rolls = []

    def dice(self):
        return self.rolls.pop(0) if self.rolls else super().dice()


class Bench:
    def __init__(
        self,
        seats=3,
        *,
        preset="official",
        rules=None,
        ruleset=RENT_PARTY,
        quiet=None,
        now=NOON,
        seed=0,
        cpus=(),
        **terms,
    ):
        terms = Terms(**terms)
        self.rules = ruleset.choose_rules(preset, rules or {}, terms.mode is Mode.DAYS)
        self.seats, self.disconnected = seats, set()
        self.engine = TableEngine(
            ruleset,
            terms,
            TableState.blank(seats),
            ruleset.blank(self.rules, seats),
            chance=Scripted(seed),
            now=now,
            quiet=quiet,
            disconnected=lambda: self.disconnected,
        )
        self.table, self.game = self.engine.state, self.engine.game
        play.start(self.engine, cpus)

    def view(self, seat=None):
        return view(self.engine, seat)

    def move(self, seat, name, **arguments):
        move = codec.decode_move(self.engine.ruleset, codec.encode({"move": name, **arguments}))
        play.move(self.engine, seat, move, self.view(seat).decision)

    def all_move(self, name, seats=None):
        for seat in self.engine.still_in if seats is None else seats:
            self.move(seat, name)

    def will_roll(self, *rolls):
        self.engine.chance.rolls += rolls

    def roll(self, seat, dice):
        self.will_roll(dice)
        self.move(seat, "roll")

    def wait(self, **length):
        """Time passes, and each alarm rings when it should."""
        end = self.engine.now + timedelta(**length)
        while (due := alarms.wake_at(self.engine)) and due <= end:
            self.engine.now = max(due, self.engine.now)
            alarms.run_due(self.engine)
        self.engine.now = end

    def outage(self, **length):
        start = self.engine.now
        self.engine.now += timedelta(**length)
        extensions.credit_outage(self.engine, start, self.engine.now)

    def left(self, seat):
        return self.table.clocks[seat].deadline - self.engine.now

    @property
    def waiting(self):
        return {seat: ask.kind for seat, ask in self.view().asks.items()}

    def facts(self, kind):
        return [fact for entry in self.engine.entries for fact in entry.facts if type(fact) is kind]

    def stored(self):
        return codec.encode((self.table, self.game))

    def rebuilt(self):
        """The table and the game that the log gives, after a trip through JSON."""
        ruleset = self.engine.ruleset
        table, game = TableState.blank(self.seats), ruleset.blank(self.rules, self.seats)
        for entry in self.engine.entries:
            apply_facts(
                ruleset, table, game, codec.decode_facts(ruleset, codec.encode(entry.facts))
            )
        return table, game
