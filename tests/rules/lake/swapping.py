"""Pairs of campaigns that differ in one of the opponent's secrets."""

from tests.rules.lake.playing import Campaign

SECRETS = {
    "troops": ["none", "troops", "none", "troops", "none", "troops"],
    "convoy": ["first"],
    "cards": ["B1", "B2", "B3", "B4", "B5", "B6", "B7", "B9"],
}
OTHERS = {
    "troops": ["none", "none", "troops", "none", "troops", "troops"],
    "convoy": ["second"],
    "cards": ["B11", "B12", "B22", "B21", "B14", "B17", "B19", "B10"],  # the same backs
}


def with_cards_laid(swapped=""):
    """Stopped with the row face down, at the choice of who takes a Possible Encounter."""
    drawn = {name: (OTHERS if name == swapped else SECRETS)[name] for name in SECRETS}
    lesson = [
        {"on": "draw", "drawn": drawn["troops"]},
        *({"on": "roll", "faces": [tens, 1]} for tens in (2, 4, 6)),
        {"on": "draw", "drawn": drawn["convoy"]},
        {"on": "ask"},
        {
            "on": "orders",
            "orders": [
                {"zone": "york", "mission": "patrol", "ships": [s]} for s in ("asp", "pert")
            ],
        },
        {"on": "draw", "drawn": drawn["cards"]},
    ]
    game = Campaign.begin("lake-us", {"lesson": lesson})
    game.reply("convoy sail")
    assert "takes Possible Encounter 1" in game.prompt
    return game
