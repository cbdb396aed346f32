"""The window. It shows views and sends actions, and holds no rules."""
