"""Seating and scoring, as pure Python."""
