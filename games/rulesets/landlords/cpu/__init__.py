"""CPU players. They think from a seat's view alone, by rules of thumb and with no search."""
