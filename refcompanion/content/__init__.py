"""Tables, decks, objective sets, ship lists and scenarios: what TOML files describe."""
