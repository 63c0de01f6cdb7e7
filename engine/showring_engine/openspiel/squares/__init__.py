"""The games whose views have `rows`. The drawing and controls in this package serve them all."""

from showring_engine.openspiel.game import OpenSpielGame


class SquareBoardGame(OpenSpielGame):
    """A page finds a game's viewer.js beside its class."""
