"""Rent Party, the board game."""
