"""Market days on the page: the lots, naming prices, the orders until the next, and the reveal."""
