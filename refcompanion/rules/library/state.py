from refcompanion.classes import frozen


@frozen
class Settings:
    pass


@frozen
class LibraryState:
    """What is taken in is kept with the rest of the game's content."""

    settings: Settings = Settings()
