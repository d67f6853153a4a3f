"""The board game's part of the rules page, and the page as a whole."""
