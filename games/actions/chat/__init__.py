"""A table's chat: writing in it, reading it, and avoiding or reporting those who misuse it."""
