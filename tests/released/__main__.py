"""At a release, `python -m tests.released` writes tests/samples/released-VERSION. Older ones stay."""

import signal
from importlib.metadata import version

from tests.released import sample, term

signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job's children ignore Ctrl-C.
folder = sample.SAMPLES / f"released-{version('showring')}"
sample.write(folder)
term.write(folder)
