"""The rules page: its words, the figures in them, and its demos."""
