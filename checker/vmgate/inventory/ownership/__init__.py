"""Works out who owns each object before and after a change, and what then becomes of it."""
