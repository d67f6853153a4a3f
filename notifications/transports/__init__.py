"""A file for each channel. Its `send(delivery)` returns a status, or raises `Undelivered`."""
