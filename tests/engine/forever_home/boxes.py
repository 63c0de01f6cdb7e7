"""Random valid components."""

from showring_engine.forever_home import GAME
from tests.engine.forever_home.positions import KINDS

BREEDS = ["Akita", "löwchen", "dog", "a", "a1", "x_y", "x-y"]


def random_pattern(random, columns, rows):
    while True:
        width, height = random.choice([1, 2, 2, 3, columns]), random.choice([1, 1, 2, 2, rows])
        marks = "AAB**_." + "." * (width * height - 3)
        pattern = ["".join(random.choices(marks, k=width)) for _ in range(height)]
        if set("".join(pattern)) & set("AB*"):
            return pattern if random.random() < 0.8 else [f".{row}." for row in pattern]


def random_sets(random, breeds=BREEDS):
    choices = [*breeds[:4], *"AAABB**"]
    return [
        {"dogs": random.choices(choices, k=random.randint(1, 4)), "points": random.randint(0, 9)}
        for _ in range(random.randint(1, 3))
    ]


def random_components(random, columns, rows):
    training = []
    for number in range(random.choice([15, 20, 40, 250])):
        pattern = random_pattern(random, columns, rows)
        graduates = random.randint(0, min(2, sum(mark in "AB*" for mark in "".join(pattern))))
        training.append(
            {"id": f"c{number}", "pattern": pattern, "points": number % 7, "graduates": graduates}
        )
    homes = [{"id": "V", "kind": random.choice(KINDS), "variety": random.choices(range(20), k=7)}]
    homes += [{"id": kind, "kind": kind, "sets": random_sets(random)} for kind in KINDS]
    pieces = {
        "shelter": {"columns": columns, "rows": rows},
        "breeds": BREEDS,
        "dogs_per_breed": random.choice([3, 6, 14]),
        "training": training,
        "homes": homes,
    }
    return GAME.check_components(pieces, 5)
