"""What is to happen on a later turn."""

from refcompanion import dice as dice_
from refcompanion.classes import frozen
from refcompanion.content.common import check_length, check_range
from refcompanion.errors import BadInput


@frozen(kw_only=True)
class Scheduled:
    turn: int
    text: str = ""
    player: str = ""  # only they are told
    phase: str = ""  # as this begins, and not as the turn does
    every: int = 0  # turns, after which it comes again
    known: bool = False  # whoever it is for can see it coming
    # It happens on a roll of the first, or next turn of the second, and so on. The last is kept.
    needs: tuple[int, ...] = ()
    dice: str = "d6"
    formation: str = ""  # which arrives
    table: str = ""  # which is rolled on
    ends_game: bool = False  # this is rolled for as the turn ends

    def __attrs_post_init__(self) -> None:
        check_range(self.turn, "turn", 1, 10_000)
        check_range(self.every, "every", 0, 10_000)
        check_length(self.text, "text")
        dice_.parse(self.dice)
        if not (self.text or self.formation or self.table or self.ends_game):
            raise BadInput('it needs a "text", a "formation", a "table" or "ends_game".')
