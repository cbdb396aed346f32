"""Ships lost, and the casualty modifier that follows from them."""
