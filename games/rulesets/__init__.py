"""The games, as pure Python: no Django, no I/O, no clock and no global random state."""
