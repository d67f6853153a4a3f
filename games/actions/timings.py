"""What this process measures for Prometheus."""

from prometheus_client import Histogram

MOVE = Histogram(
    "rentparty_move_seconds",
    "From taking a player's move to committing or refusing it, the wait for the lock included.",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
LATENESS = Histogram(
    "rentparty_deadline_lateness_seconds",
    "From when a table fell due until the sweep woke it, unless that was across an outage.",
    buckets=(0.25, 0.5, 1, 2, 5, 15, 60, 300),
)
