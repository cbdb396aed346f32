"""Who may know a thing, and who is looking."""

from refcompanion.classes import frozen


@frozen
class Audience:
    """Everyone, or the referee and these players."""

    public: bool
    players: tuple[str, ...] = ()


PUBLIC = Audience(public=True)
REFEREE_ONLY = Audience(public=False)


def only(*players: str) -> Audience:
    return Audience(public=False, players=players)


def common_to(*audiences: Audience) -> Audience:
    """Those who are in every one."""
    closed = [each.players for each in audiences if not each.public]
    return only(*(p for p in closed[0] if all(p in each for each in closed))) if closed else PUBLIC


@frozen
class Viewer:
    """Power and sight are separate: a referee with the secrets covered sees what the table sees."""

    referee: bool = False  # may run the game, correct it and overrule it
    player: str = ""  # acts as this player, and sees their secrets
    uncovered: tuple[str, ...] = ()  # other players whose secrets are showing
    sees_all: bool = False

    def knows(self, audience: Audience) -> bool:
        return (
            audience.public
            or self.sees_all
            or any(self.sees(player) for player in audience.players)
        )

    def sees(self, player: str) -> bool:
        """Whether this player's secrets are showing."""
        return self.sees_all or player == self.player != "" or player in self.uncovered

    def acts_for(self, player: str) -> bool:
        return self.referee or player == self.player != ""


TABLE = Viewer()
REFEREE = Viewer(referee=True, sees_all=True)
COVERED_REFEREE = Viewer(referee=True)
