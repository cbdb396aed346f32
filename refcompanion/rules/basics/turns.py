"""The turn clock, and the end of the game."""

from refcompanion.engine.audience import PUBLIC
from refcompanion.engine.play import Play, step
from refcompanion.rules import signals


@step("basics.end-turn")
def end_turn(play: Play) -> None:
    play.say(f"Turn {play.game.turn} ends.", PUBLIC, kind="turn")
    play.announce(signals.TURN_ENDS)
    play.then(finish if play.game.turn == play.game.last_turn else begin_turn)


@step("basics.begin-turn")
def begin_turn(play: Play) -> None:
    play.change(turn=play.game.turn + 1)
    play.announce(signals.TURN_BEGINS)


@step("basics.finish")
def finish(play: Play) -> None:
    if not play.game.finished:
        play.change(finished=True)
        play.say("The game is over.", PUBLIC, kind="turn")
        play.announce(signals.GAME_ENDS)


@step("basics.play-on")
def play_on(play: Play) -> None:
    play.change(finished=False)
    play.correct("the game goes on.", PUBLIC)


@step("basics.reveal-all")
def reveal_all(play: Play) -> None:
    play.change(secrets_out=True)
    play.say("The referee reveals every secret.", PUBLIC, kind="turn")


@step("basics.set-turn")
def set_turn(play: Play, turn: int) -> None:
    play.correct(f"it is turn {turn}, not turn {play.game.turn}.", PUBLIC)
    play.change(turn=turn)
