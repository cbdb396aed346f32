from collections.abc import Mapping
from fractions import Fraction

from attrs import Factory

from refcompanion.classes import frozen


@frozen
class Settings:
    as_printed: bool = False
    score_sinkings: bool = True  # off, the modifier is all that this module adds to the score
    subtract_losses: bool = True  # with three or more players, as the sheet has it


@frozen
class CasualtiesState:
    settings: Settings = Settings()
    fleets: Mapping[str, Fraction] = Factory(dict)  # by side, in place of its ships' total
    # By player, the ships that everyone knows they might have in a secret fleet.
    possible: Mapping[str, tuple[str, ...]] = Factory(dict)
    held: bool = False  # another module says when the modifier is made known
