"""What is said of a beat: the question that hangs over it, and then its answer."""

from refcompanion.classes import frozen
from refcompanion.engine.log import SeenLine
from refcompanion.rules.lake_campaign.beats import Beat
from refcompanion.rules.lake_campaign.board import Shot
from refcompanion.rules.lake_campaign.lake import LEFT_EXAMPLE, STORY
from refcompanion.rules.lake_campaign.phases.scoring import standing
from refcompanion.rules.lake_campaign.terms import ENEMY, SIDES, TALLY, ZONES, Side, turn_name
from refcompanion.text import count, listed, signed

_TALLIED = {
    "tally-losses": "F1",
    "tally-control": "F2",
    "tally-land": "F3",
    "tally-raids": "F4",
}


@frozen
class Caption:
    question: str  # none if there is nothing to wait for
    answer: str
    details: tuple[str, ...]


def caption_of(beat: Beat) -> Caption:
    question, answer = _words(beat)
    # A tutorial's notes were read at their questions.
    said = (line.text for line in beat.lines if line.kind != "note" or LEFT_EXAMPLE in line.text)
    details = tuple(text for text in said if text.rstrip(".") != answer)
    return Caption("" if beat.known else question, answer, details)


def _words(beat: Beat) -> tuple[str, str]:
    was, now = beat.before.board, beat.after.board
    zone, they = ZONES[beat.zone] if beat.zone else "", f"the {SIDES[now.opponent]} side"
    ship = now.ships[beat.about["ship"]].name if "ship" in beat.about else ""
    battle = now.battle
    match beat.what:
        case "lay-row":
            return "", f"{count(len(now.row), 'Target Card')} are dealt"
        case "place-encounters" | "place-encounter":
            found = count(len(now.possible), "Possible Encounter") if now.possible else "No match"
            return "Does a card match a zone where you have ships?", found
        case "sighting" | "spyglass":
            answer = f"Sail ho, in {zone}!" if beat.what == "spyglass" else "A false alarm"
            return f"Possible Encounter {beat.about['number']}: is there a sail in {zone}?", answer
        case "turn-card" if beat.face:
            return f"What is {they} after in {zone}?", f"{beat.face.words} in {zone}"
        case "try-card":
            out = [f for f in now.forces_of(now.opponent) if f.id not in was.forces]
            where = f"in {zone}" if beat.about["encounter"] else "anywhere else"
            answer = f"{out[0].name}: {count(len(out[0].ships), 'ship')}" if out else ""
            return f"Does {they} deploy {where}?", answer or "No ships come out"
        case "discover-upgrades":
            new = [s.name for s in now.ships.values() if s.version != was.ships[s.id].version]
            return "Have they been rearmed?", f"Rearmed: {listed(new)}"
        case "weather":
            return f"The squadrons meet in {zone}. Who has the wind?", _gist(beat.own)
        case "declare-attack" if battle:
            theirs = was.battle and was.battle.gage == now.opponent
            return f"Does {they} attack?" if theirs else "", _gist(beat.own)
        case "work-to-windward":
            return f"Does {they} work to windward?", _gist(beat.own).partition(",")[0]
        case "tactics" if battle:
            played = (card.name or "no Tactic" for card in battle.tactics.values())
            any_card = any(card.name for card in battle.tactics.values())
            return "", f"Tactics: {' against '.join(played)}" if any_card else "No Tactics"
        case "odds":
            return "", "The odds: " + beat.own[-1].text.rstrip(".").rpartition(". ")[2]
        case "fire" if battle and battle.shot and battle.attacker:
            return f"Gunnery round {battle.round}", _volley(battle.shot, battle.attacker)
        case "hit" if beat.struck:
            question = f"Where does the hit fall on the {SIDES[beat.about['side']]} line?"
            return question if beat.dice else "", f"{now.ships[beat.struck[0]].name} is hit"
        case "exchange":
            hit = [f"{now.ships[each].name} is hit" for each in beat.struck] or ["No hit"]
            return f"{ship} closes with {now.ships[beat.about['target']].name}", hit[0]
        case "melee":
            return "Boarders away!", _gist(beat.own).partition(":")[0]
        case "strike-check":
            return f"Does {ship} strike?", _verdict(beat.own)
        case "disengagement-check":
            return f"Does {ship} stay in the line?" if beat.dice else "", f"{ship} disengages"
        case "leader-check":
            return "Is the commodore hurt?", _verdict(beat.own)
        case "reaction-check":
            joined = was.battle and battle and was.battle.lines != battle.lines
            whose = SIDES[beat.about["side"]]
            return (
                f"Does {whose} help come up?",
                "They join the fight" if joined else "They cannot come up",
            )
        case "withdrawal" if battle and battle.withdrew:
            return "", f"The {SIDES[battle.withdrew]} line withdraws"
        case "coastal-mission" if force := was.forces.get(beat.about["force"]):
            news = now.reports[len(was.reports) :]
            return f"How fares the {force.name}?", news[-1].text if news else _gist(beat.own)
        case "steal":
            stolen = was.commands != now.commands
            return f"Are supplies taken at {zone}?", "Supplies stolen" if stolen else "No supplies"
        case "intercept" | "hunt" if news := now.reports[len(was.reports) :]:
            return "A convoy is sighted, with no escort", news[-1].text
        case "part" if news := now.reports[len(was.reports) :]:
            return "", news[-1].text
        case "preparation":
            return "", f"{turn_name(beat.after.turn)}: the dockyards"
        case "reset":
            return "", f"{turn_name(beat.after.turn)} ends: {standing(now)}"
        case "tally-supply":
            spaces = (f"{name} {now.commands[side].supply}" for side, name in SIDES.items())
            return "", f"Supply stands at {listed(spaces)}"
        case "tally-blockades":
            return "", _gist(beat.own).removeprefix("F6 ")
        case "tally-land" if now.score() != was.score():
            return "", f"Troops left ashore: {signed(now.score() - was.score())}"
        case what if what in _TALLIED:
            scored = (
                f"{name} {signed(points)}"
                for side, name in SIDES.items()
                if (points := now.score(side) - was.score(side))
            )
            return "", ": ".join(filter(None, (TALLY[_TALLIED[what]], ", ".join(scored))))
    return "", _gist(beat.own or beat.lines)


def _gist(lines: tuple[SeenLine, ...]) -> str:
    """The line that tells the story, or else the last."""
    told = [line for line in lines if line.kind == STORY] or lines
    return told[-1].text.rstrip(".") if told else ""


def _verdict(lines: tuple[SeenLine, ...]) -> str:
    """What follows a check's working."""
    return _gist(tuple(line for line in lines if line.dice)).rpartition(": ")[2]


def _volley(shot: Shot, attacker: Side) -> str:
    sides = ENEMY[attacker], attacker
    hits = [f"{count(shot.due[s], 'hit')} on the {SIDES[s]} line" for s in sides if shot.due[s]]
    return f"{shot.result}: {listed(hits)}" if hits else shot.result[0].upper() + shot.result[1:]
