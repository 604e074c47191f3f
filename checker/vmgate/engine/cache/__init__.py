"""What a run keeps for the next run on the same tree."""
