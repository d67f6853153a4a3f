"""Moving a token, and what Start pays on the way."""

from games.rulesets.rent_party import facts
from games.rulesets.rent_party.board import SIZE, START, START_BONUS
from games.rulesets.rent_party.play import Play


def move_token(play: Play, seat: int, steps: int) -> None:
    state = play.state
    reach = state.at[seat] + steps
    to = reach % SIZE
    play.emit(facts.Moved(seat, to, steps))
    if reach >= SIZE:
        play.pay("bank", seat, state.rules.salary, "salary")
    if to == START and state.rules.start_bonus:
        play.pay("bank", seat, START_BONUS, "start_bonus")
