"""What can be done in any game."""

from collections.abc import Iterator

from attrs import evolve

from refcompanion import dice
from refcompanion.content.scenarios import MAX_POINTS, MAX_RATING
from refcompanion.engine.actions import Offer
from refcompanion.engine.fields import Field, Option, choice
from refcompanion.engine.subjects import FORMATION, SHIP
from refcompanion.engine.view import View, steady
from refcompanion.engine.waiting import QUESTION_FIRST
from refcompanion.rules.basics import after_rolls, rolls, roster_changes, turns
from refcompanion.rules.basics.view import BasicsView

NAME = Field("name", "Name", "name")
MODIFIER = Field("modifier", "Modifier", "number", default=0, least=-1000, most=1000)
RATING = Field("rating", "Command rating", "number", default=0, least=0, most=MAX_RATING)
IN_CHIEF = Field("in_chief", "C-in-C", "flag")
SECRET = Field("secret", "Secret", "flag")
_IN_FORMAT_1 = ("chance_cards", "objectives", "random_events", "casualties")


def offers(view: View) -> Iterator[Offer]:
    if view.viewer.referee or view.viewer.player:
        yield from _rolls(view)
        yield from _after_rolls(view)
    if view.viewer.referee:
        yield from _clock(view)
        yield from _setup(view)
        yield from _corrections(view)


@steady()
def _rolls(view: View) -> Iterator[Offer]:
    by = {"by": view.viewer.player}
    notation, text = Field("dice", "Dice", "notation"), Field("text", "Text", "text")
    typed = notation, *for_whom(view)
    roll = Offer(rolls.roll.name, "Roll", (notation,), any_time=True, rolls=True, typed=typed)
    yield evolve(roll, args=by | {"secret": False}, bare=True)
    yield evolve(roll, title="Secret roll", args=by | {"secret": True})
    yield Offer(rolls.note.name, "Note", (text,), by | {"secret": False, "to": ""}, any_time=True)
    yield Offer(
        rolls.note.name, "Secret note", (text,), by | {"secret": True, "to": ""}, any_time=True
    )
    if view.viewer.referee and view.players and not view.solo:
        to = choice("to", "Player", view.player_options())
        yield Offer(rolls.note.name, "Whisper", (to, text), by | {"secret": True}, any_time=True)


def for_whom(view: View, *, in_play: bool = False) -> tuple[Field, ...]:
    """The blank in which a plain roll can name who it is for, if there is anyone."""
    options = view.ship_options(SHIP, in_play=in_play) + view.formation_options(FORMATION)
    field = Field("unit", "For", "choice", options, optional=True, by_hand=True, newer=True)
    return (field,) if options else ()


@steady(lambda view: (view.of(BasicsView).last_roll, view.of(BasicsView).called_for))
def _after_rolls(view: View) -> Iterator[Offer]:
    def offer(verb: str, title: str, field: Field) -> Offer:
        args = {"by": view.viewer.player}
        return Offer(verb, title, (field,), args, any_time=True, rolls=True, newer=True)

    basics = view.of(BasicsView)
    if last := basics.last_roll:
        lying = dice.on_the_table(dice.parse(last.dice), last.faces)
        options = tuple(Option(str(place), *words) for place, words in lying.items())
        chosen = Field("chosen", "Dice to roll again", "choices", options, least=1)
        yield offer(after_rolls.again.name, "Again", chosen)
    if basics.called_for:
        names = {player.id: player.name for player in view.players.values()}
        wanted = {e.id: Option(e.id, e.phrase, names.get(e.player, "")) for e in basics.called_for}
        yield offer(after_rolls.throw.name, "Throw", choice("which", "Dice", wanted.values()))


def _clock(view: View) -> Iterator[Offer]:
    if view.rostered:
        is_last = view.turn == view.last_turn
        warning = "This is the last turn, so ending it finishes the game." if is_last else ""
        end = Offer(turns.end_turn.name, "End turn", group="end", warning=warning)
        # With phases, Next is the usual way on.
        yield end if view.rules.phases else evolve(end, group="turn", also=("Next",))
        yield from _reminders(view)
    yield Offer(turns.finish.name, "Finish the game", group="end")
    if view.finished:
        yield Offer(turns.play_on.name, "Play on", group="correction", any_time=True)
    if view.has_finale and not view.secrets_out:
        skip = Offer(turns.skip_to_end.name, "Skip to the end", group="end", newer=True)
        yield evolve(skip, why_not=QUESTION_FIRST if view.question else "", any_time=True)
    if not view.secrets_out:
        why_not = "" if view.finished else "Secrets are revealed after the game is finished."
        title = "Reveal every secret"
        yield Offer(turns.reveal_all.name, title, group="setup", why_not=why_not, any_time=True)


@steady(lambda view: view.turn)
def _reminders(view: View) -> Iterator[Offer]:
    """The step is named and not imported, so that a game with no schedule never loads it."""

    def offer(step: str, title: str, *fields: Field, **args: bool) -> Offer:
        return Offer(f"sequence.{step}", title, fields, args, "setup", any_time=True, newer=True)

    turn = Field("turn", "On turn", "number", least=view.turn + 1, most=10_000)
    text, needs = Field("text", "Text", "text"), Field("needs", "Needs", "number", least=1, most=6)
    then = evolve(needs, name="then", label="Then", optional=True)
    yield offer("remind", "Remind", turn, text, secret=False)
    yield offer("remind", "Secret reminder", turn, text, secret=True)
    yield offer("schedule-roll", "Schedule a roll", turn, needs, then, text)
    yield offer("schedule-end", "Schedule the end", evolve(turn, least=view.turn), needs, then)
    if view.players:
        player = choice("player", "Player", view.player_options())
        yield offer("remind-player", "Remind a player", player, turn, text)
    if view.formations:
        late = choice("formation", view.words.large.label, view.formation_options())
        fields = late, turn, evolve(needs, optional=True), then
        yield offer("schedule-arrival", "Schedule an arrival", *fields)


@steady(lambda view: (view.title, view.real_dice, view.modules_off))
def _setup(view: View) -> Iterator[Offer]:
    def offer(verb: str, title: str, /, *fields: Field, **args: str | bool) -> Offer:
        return Offer(verb, title, fields, args, "setup", any_time=True)

    unit, body = view.words.small, view.words.large
    title = "Let the app roll dice" if view.real_dice else "Use real dice"
    yield offer(rolls.use_real_dice.name, title, on=not view.real_dice)
    things = [Option("game", view.title, "game")]
    # A nation is a side and its player, and either one renames both.
    nations = {p.side: p.id for p in view.players.values() if p.name == view.sides[p.side].name}
    for side_ in view.sides.values():
        things.append(
            Option(f"sides:{side_.id}", side_.name, "side", alike=nations.get(side_.id, ""))
        )
    for p in view.players.values():
        alike = p.id if nations.get(p.side) == p.id else ""
        things.append(Option(f"players:{p.id}", p.name, "player", alike=alike))
    for f in view.formations.values():
        things.append(Option(f"formations:{f.id}", f.name, body.one))
        things += f.ship_options("ships:")
    yield offer(roster_changes.rename.name, "Rename", choice("what", "What", things), NAME)
    if not view.rostered:
        return
    side = Field("side", "Side", "choice", view.side_options(), open=True)
    player = choice("player", "Player", view.player_options())
    formation = choice("formation", body.label, view.formation_options())
    yield offer(roster_changes.add_player.name, "Add a player", NAME, side)
    if view.players:
        yield offer(
            roster_changes.add_squadron.name, f"Add {body.a}", NAME, player, RATING, IN_CHIEF
        )
        yield offer(roster_changes.change_side.name, "Change sides", player, side)
    for title, left in (("Leave the game", True), ("Rejoin the game", False)):
        if able := [each for each in player.options if view.players[each.id].left != left]:
            who = Field("player", "Player", "choice", tuple(able))
            yield evolve(offer(roster_changes.leave.name, title, who, left=left), newer=True)
    if view.formations:
        points = Field("points", "Points", "points", default="0", least=0, most=MAX_POINTS)
        types = (Option(each.name, each.name) for each in view.rules.types)
        kind = [choice("kind", "Type", types, optional=True)] if view.rules.types else []
        yield offer(roster_changes.add_ship.name, f"Add {unit.a}", NAME, formation, points, *kind)
        yield offer(roster_changes.hand_over.name, f"Hand over {body.a}", formation, player)
    for module in view.modules_off:
        title = f"Switch on {module.label.lower()}"
        on = offer(roster_changes.switch_on.name, title, module=module.id, title=module.label)
        yield evolve(on, newer=module.id not in _IN_FORMAT_1)


@steady(lambda view: view.of(BasicsView).tables)
def _corrections(view: View) -> Iterator[Offer]:
    def offer(verb: str, title: str, *fields: Field) -> Offer:
        return Offer(verb, title, fields, group="correction", any_time=True)

    turn = Field("turn", "Turn", "number", least=1, most=10_000)
    yield offer(turns.set_turn.name, "Correct the turn", turn)
    if not view.rostered:
        return
    unit, body = view.words.small, view.words.large
    if view.sides:
        side, reason = choice("side", "Side", view.side_options()), Field("reason", "For", "text")
        yield offer(
            roster_changes.award.name,
            "Award points",
            side,
            Field("points", "Points", "points"),
            reason,
        )
    if squadrons := view.formation_options():
        formation = choice("formation", body.label, squadrons)
        yield offer(
            roster_changes.correct_rating.name, "Correct a rating", formation, RATING, IN_CHIEF
        )
    if ships := view.ship_options():
        yield offer(
            roster_changes.correct_ship.name,
            f"Correct {unit.a}",
            choice("ship", unit.label, ships),
            Field("points", "Points", "points", optional=True, least=0, most=MAX_POINTS),
            choice("formation", body.label, squadrons, optional=True),
        )
    tables = [shown.table for shown in view.of(BasicsView).tables if shown.table.no_repeats]
    if tables:
        table = choice("table", "Table", (Option(each.id, each.name) for each in tables))
        yield offer(rolls.refill_table.name, "Refill a table", table)
