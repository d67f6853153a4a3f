"""Turnip Street's rent, from a lone street to a hotel. Ben pays it after every change."""

from markupsafe import Markup

from games.pages.context import RenderContext
from games.pages.rent_party.deeds import deed_card
from games.pages.rent_party.rules.demos.base import ADA, BEN, Choice, Demo
from games.pages.rent_party.spaces import TILES
from games.rulesets.phrase import Phrase
from games.rulesets.phrase import phrase as _
from games.rulesets.rent_party.board import HOTEL, SET_OF, SPACES
from games.rulesets.rent_party.moves import Build, Buy
from games.rulesets.rent_party.worth import rent

TURNIP, NEIGHBOR, MISSING = STREETS = SET_OF[6]


class RentDemo(Demo):
    key = "rent"
    title = _("Raise the rent")
    players = 2

    def set_up(self) -> None:
        self.game.owners[TURNIP] = self.game.owners[NEIGHBOR] = ADA

    def choices(self) -> dict[str, Choice]:
        houses, street = self.game.houses[TURNIP], SPACES[TURNIP].name
        if self.game.owners[MISSING] is None:
            label = _("Buy {deed} to complete the set", deed=SPACES[MISSING].name)
            return {"buy": Choice(label, self._complete, is_main=True)}
        if houses == HOTEL:
            return {}
        if houses == HOTEL - 1:
            label = _("Build a hotel on {deed}", deed=street)
        else:
            label = _("Add a house to {deed}", deed=street)
        return {"build": Choice(label, self._build, is_main=True)}

    def _complete(self) -> None:
        self.land(ADA, MISSING)
        self.play(ADA, Buy())
        self.land(BEN, TURNIP)

    def _build(self) -> None:
        for street in (NEIGHBOR, MISSING):
            if self.game.houses[street] < self.game.houses[TURNIP]:
                self.play(ADA, Build(street))
        self.play(ADA, Build(TURNIP))
        self.land(BEN, TURNIP)

    def lesson(self) -> Phrase:
        houses, due = self.game.houses[TURNIP], rent(self.game, TURNIP)
        if self.game.owners[MISSING] is None:
            return _(
                "Ada is one street short of a set, so {deed} earns just {rent}.",
                deed=SPACES[TURNIP].name,
                rent=due,
            )
        if houses == 0:
            return _("The whole set doubles the rent to {rent}, and lets her build.", rent=due)
        if houses == 1:
            return _(
                "One house makes it {rent}. The other streets must catch up before the next.",
                rent=due,
            )
        if houses < HOTEL:
            return _("The neighbors caught up first, and now the rent is {rent}.", rent=due)
        return _(
            "A hotel! The rent has gone from {bare} to {rent}. Poor Ben.",
            bare=SPACES[TURNIP].rents[0],
            rent=due,
        )

    def picture(self, context: RenderContext) -> Markup:
        return context.render(
            "rent_party/rules/demos/rent",
            card=deed_card(context, TURNIP),
            streets=[TILES[at] for at in STREETS],
            game=context.view.game,
            hotel=HOTEL,
        )
