"""Clocks, strikes and pauses around any ruleset. Pure: the time is always passed in."""
