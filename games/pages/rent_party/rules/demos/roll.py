"""One turn, which always begins with doubles."""

from markupsafe import Markup

from games.pages.context import RenderContext
from games.pages.rent_party import board, town
from games.pages.rent_party.rules.demos.base import ADA, Choice, Demo
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party.board import DEEDS
from games.rulesets.rent_party.moves import Buy, Roll


class RollDemo(Demo):
    key = "roll"
    title = _("Take a turn")
    players = 2

    def set_up(self) -> None:
        # Doubles that end on a deed, since a card could end the turn in Jail.
        die = self.dice.shuffled([die for die in range(1, 7) if 2 * die in DEEDS])[0]
        self.dice.next_roll = die, die

    def choices(self) -> dict[str, Choice]:
        label = _("Roll again") if self.steps else _("Roll the dice")
        return {"roll": Choice(label, self._roll, is_main=True)} if self.game.rolling else {}

    def _roll(self) -> None:
        self.play(ADA, Roll())
        if self.game.pending == "buy":
            self.play(ADA, Buy())

    def lesson(self) -> Phrase:
        if not self.steps:
            return _("You’re Ada, the fox. She feels lucky, and buys whatever she lands on.")
        if self.game.jail[ADA] is not None:
            return _("Off to Jail, and that’s the end of Ada’s turn.")
        if not self.game.rolling:
            return _("No doubles this time, so the dice go to Ben.")
        if len(self.steps) == 1:
            return _("Doubles! Ada’s turn isn’t over: she moves a second time.")
        return _("Doubles again! One more, and she goes to Jail.")

    def picture(self, context: RenderContext) -> Markup:
        regions = {
            "middle": board.middle(context),
            "marks": town.marks(context),
            "ahead": town.ahead(context),
            "pieces": board.pieces(context),
        }
        return context.render("rent_party/rules/demos/roll", board=board.stage(regions))
