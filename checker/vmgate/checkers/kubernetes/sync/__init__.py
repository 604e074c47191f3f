"""What the way of syncing makes of a verdict."""
