"""`showring simulate`: the engine on standard input and output."""

from showring.bots.simulator import serve


def simulate() -> None:
    serve()
