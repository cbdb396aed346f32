"""Plays games in tests as a referee does: by typing into the command bar."""

from refcompanion.content.library import Library
from refcompanion.engine.actions import ANSWER, Action
from refcompanion.engine.command_bar import interpret
from refcompanion.session import Session


class Table:
    def __init__(self, session):
        self.session = session

    @classmethod
    def of(cls, scenario, seed=1, path=None, library=None):
        """`scenario` is an id, a path or a Scenario."""
        if isinstance(scenario, str):
            scenario, library = Library().scenario(scenario)
        return cls(Session.new(scenario, path, seed, library))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.session.close()

    def _viewer(self, viewer):
        return self.session.viewer(viewer) if isinstance(viewer, str) else viewer

    def view(self, viewer="referee"):
        return self.session.view(self._viewer(viewer))

    def lines(self, text, viewer="referee"):
        """Types a line, or does an Action, and returns the lines that it logs."""
        action = text if isinstance(text, Action) else interpret(self.view(viewer).offers, text)
        return self.session.do(self._viewer(viewer), action)

    def do(self, text, viewer="referee"):
        return "\n".join(line.text for line in self.lines(text, viewer))

    def answer(self, **values):
        return self.do(Action(ANSWER, values))

    def log(self, viewer="referee"):
        return "\n".join(line.text for line in self.session.whole_log(self._viewer(viewer)))

    def score(self, side):
        return next(score.total for score in self.view().scores if score.side == side)

    def everything_seen_by(self, viewer):
        """For the swap test: games that differ only in secrets must give the same here."""
        viewer = self._viewer(viewer)
        label = self.session.history_label(viewer, "undo")
        return self.session.view(viewer), self.session.whole_log(viewer), label
