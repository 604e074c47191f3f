"""What a change edits in an object, and what each edit does."""
