"""The solo campaign on Lake Ontario in 1813."""
