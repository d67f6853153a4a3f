"""What the CPU players of every game share. Each ruleset does its own thinking."""
