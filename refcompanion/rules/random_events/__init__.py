"""Random events: rolled for each player, listed until they end, and applied to the records."""
