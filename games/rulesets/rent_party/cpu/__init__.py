"""The board game's CPU players. `think` is the way in."""
