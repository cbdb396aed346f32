"""The small parts that every pane is built from."""
