"""The only code that writes to a table."""
