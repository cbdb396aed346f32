"""Entries, steps, questions, audiences and views. The engine knows no particular rules."""
