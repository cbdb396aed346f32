from collections.abc import Mapping

from attrs import Factory

from refcompanion.classes import frozen
from refcompanion.content.modifiers import Modifier


@frozen
class Settings:
    pass


@frozen
class Remark:
    text: str
    turn: int
    secret: bool = False


@frozen
class Lingering:
    """A modifier that a result has left behind."""

    name: str
    modifier: Modifier
    until: int  # its last turn


@frozen
class Sheet:
    """One subject's records, by id. What is not here is as the rule set has it."""

    stats: Mapping[str, int] = Factory(dict)
    tracks: Mapping[str, int] = Factory(dict)
    states: Mapping[str, int] = Factory(dict)  # the last turn of each, or 0
    remarks: tuple[Remark, ...] = ()
    modifiers: tuple[Lingering, ...] = ()


BLANK = Sheet()


@frozen
class RecordsState:
    settings: Settings = Settings()
    sheets: Mapping[str, Sheet] = Factory(dict)  # by the subject's key

    def sheet(self, key: str) -> Sheet:
        return self.sheets.get(key, BLANK)
