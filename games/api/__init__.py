"""The HTTP API, for bots, chat bridges and scripts."""
