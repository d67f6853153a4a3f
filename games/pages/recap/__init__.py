"""Looking back on a game: its replay, its recap and its record."""
