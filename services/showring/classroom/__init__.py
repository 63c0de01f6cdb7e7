"""A class's people: its roster, whose each hand-in is, its grades, and which of its bots are alike.

Reading a download into bots needs no roster, and is in `bots.hand_ins`.
"""
