"""What every game has: turns, a roster, dice, tables and notes."""
