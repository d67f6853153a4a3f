"""The only code that writes to a club's rows.

Locks are taken in one order: the club, then a table, then that table's `ClubGame`.
"""
