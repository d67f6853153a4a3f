"""CPU seats: who sits in them, when they wake, where they think and what they say."""
