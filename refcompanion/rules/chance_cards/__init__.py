"""Chance cards: dealt to squadrons, played on ships, and counted into the tests they modify."""
