"""Queries that are compiled once, for the few that run on every move.

Building and compiling a query costs several times what running it does. Each is one fixed statement
however many rows it is about, so the database too plans it once.
"""

from accounts.prepared.reading import Select
from accounts.prepared.slots import Among, Slot
from accounts.prepared.writing import Update, Write, creating, saving, write

__all__ = ["Among", "Select", "Slot", "Update", "Write", "creating", "saving", "write"]
