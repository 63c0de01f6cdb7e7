import numpy as np

from showring.bots.engine_turns import to_json


class Breed(str):
    """A plug-in's own kind of text."""


def test_a_view_may_hold_subclasses_of_text_and_numbers():
    view = {Breed("pug"): [Breed("Zoë"), np.float64(0.5), (1, None)]}
    assert to_json(view) == '{"pug":["Zoë",0.5,[1,null]]}'.encode()
