"""The handouts that any game can have, whatever its modules."""
