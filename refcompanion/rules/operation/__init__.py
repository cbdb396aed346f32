"""The 90-turn operation: secret fleets, the calendar, hidden movement and the final score."""
