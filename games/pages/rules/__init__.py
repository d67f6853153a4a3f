"""The chapters of the rules page that hold for every game: rooms, clocks and pauses."""
