"""Learn Forever Home's value from self-play, and write engine/showring_engine/forever_home/value.json.

    python scripts/fit_forever_home.py

`greedy` plays itself at every number of seats and with every option, now and then trying one of its lesser
favourites. The network is fitted to each seat's final lead by TD(lambda), and then the spread of a lead is
fitted to the results. Last, the share of luck to take out is fitted to matches of `search` against itself.
Afterwards raise ANALYSER_VERSION and `expert`'s version, which depend on them.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from showring_engine import Rng
from showring_engine.analysis import match_luck
from showring_engine.bots import built_in
from showring_engine.forever_home import features, greedy, scoring, value
from showring_engine.game import shares
from showring_engine.playout import play
from showring_engine.setups import make_setup
from showring_engine.value_files import write_weights

SEED = "fit forever-home"
MATCHES = {2: 9000, 3: 900, 4: 1200, 5: 500}
UNITS = 24
MEMORY = 0.7
"""The lambda of TD(lambda): how much of a target comes from turns after the next."""
EPOCHS = 30
BATCH = 512
LUCK_MATCHES = 500


class Played(NamedTuple):
    """Positions at one number of seats, in order of play. The axes are position, then seat."""

    inputs: np.ndarray
    banked: np.ndarray
    match_left: np.ndarray
    turns_after: np.ndarray
    """How many later positions are of the same match."""
    scores: np.ndarray
    results: np.ndarray


def options(rng):
    if rng.below(4):
        return {}
    return {
        "mirror": bool(rng.below(2)),
        "graduation": ["up-to", "exact"][rng.below(2)],
        "across_counts": ["homes", "dogs"][rng.below(2)],
        "max_rounds": [100, 100, 5, 10][rng.below(4)],
    }


def self_play(players):
    positions = []
    setups = [make_setup("forever-home", players, options(Rng(f"{SEED} {each}"))) for each in range(60)]
    for number in range(MATCHES[players]):
        seed = f"{SEED} {players} {number}"
        state, rng, path = setups[number % len(setups)].rules.start(seed), Rng(seed), []
        table, seats = state.table, range(players)
        turn = value.turn_number(table)
        while state.to_act() is not None:
            if value.turn_number(table) > turn and not value.is_ending(table):
                turn = value.turn_number(table)
                inputs = np.array([[*features.features(table, seat), 1] for seat in seats], np.float32)
                banked = [float(scoring.banked(table, table.players[seat])) for seat in seats]
                path.append((inputs, banked, features.match_left(table)))
            if rng.below(12):
                state.apply(state.greedy_action(rng))
            else:
                choices = greedy.choices(table)
                favourites = sorted(choices, key=lambda choice: -choice.gain)[:8]
                state.apply(favourites[rng.below(len(favourites))].action)
        end = state.scores(), shares(state.ranks())
        positions += [(*position, len(path) - 1 - place, *end) for place, position in enumerate(path)]
    return Played(*(np.array(column, np.float32) for column in zip(*positions, strict=True)))


def centred(by_seat):
    return by_seat - by_seat.mean(axis=1, keepdims=True)


def forward(network, inputs, banked):
    """Each seat's worth less the mean of all, and the hidden units' outputs."""
    hidden, output, direct = network
    flat = inputs.reshape(-1, inputs.shape[-1])
    active = np.maximum(flat @ hidden.T, 0)
    return centred(banked + (active @ output + flat @ direct).reshape(banked.shape)), active


def targets(network, played, memory):
    leads, wanted = forward(network, played.inputs, played.banked)[0], centred(played.scores)
    for turns in range(1, int(played.turns_after.max()) + 1):
        later = np.flatnonzero(played.turns_after == turns) + 1
        wanted[later - 1] = memory * wanted[later] + (1 - memory) * leads[later]
    return wanted


def gradients(network, inputs, banked, wanted):
    leads, active = forward(network, inputs, banked)
    misses, flat = (leads - wanted).ravel() / leads.size, inputs.reshape(-1, inputs.shape[-1])
    return [(np.outer(misses, network[1]) * (active > 0)).T @ flat, misses @ active, misses @ flat]


def fit_network(tables):
    """By Adam, with weight decay and a falling rate."""
    random, width = np.random.default_rng(Rng(SEED).below(1 << 30)), tables[0].inputs.shape[-1]
    network = [random.normal(0, 0.25, shape).astype(np.float32) for shape in [(UNITS, width), UNITS, width]]
    means, squares = ([np.zeros_like(part) for part in network] for _ in range(2))
    for epoch in range(EPOCHS):
        wanted = [targets(network, played, MEMORY if epoch > 1 else 1) for played in tables]
        batches = [
            (number, rows)
            for number, played in enumerate(tables)
            for rows in np.array_split(random.permutation(len(played.banked)), len(played.banked) // BATCH)
        ]
        rate = 0.004 * (1 - epoch / EPOCHS)
        for place in random.permutation(len(batches)):
            number, rows = batches[place]
            played = tables[number]
            slopes = gradients(network, played.inputs[rows], played.banked[rows], wanted[number][rows])
            for part, slope, mean, square in zip(network, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope - square)
                part -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.01 * part)
    return network


def fit_variances(network, played):
    leads = forward(network, played.inputs, played.banked)[0][::3].astype(float)
    gaps, left, results = leads[:, :, None] - leads[:, None, :], played.match_left[::3], played.results[::3]

    def error(logs):
        spread = np.sqrt(np.exp(logs[0]) + np.exp(logs[1]) * left)[:, None, None]
        chances = (expit(gaps / spread).sum(axis=2) - 0.5) / (leads.shape[1] - 1)
        return 100 * np.mean((chances - results) ** 2)

    fitted = minimize(error, [1.0, 3.0], method="Nelder-Mead", options={"xatol": 0.01})
    print(f"{leads.shape[1]} seats: mean squared error {fitted.fun / 100:.4f}")
    return rounded(np.exp(fitted.x))


def rounded(numbers):
    return np.round(numbers.astype(float), 4).tolist()


def fit(tables):
    network = fit_network(tables)
    variances = {str(played.banked.shape[1]): fit_variances(network, played) for played in tables}
    weights = dict(zip(["hidden", "output", "direct"], map(rounded, network), strict=True))
    return weights | {"variances": variances}


def fit_luck_scale():
    """The slope of results on luck. It uses the weights in the file, whose own scale must be 1."""
    rules, lucks, results = make_setup("forever-home", 2).rules, [], []
    for number in range(LUCK_MATCHES):
        seed = f"{SEED} luck {number}"
        state = rules.start(seed)
        actions = play(state, [built_in("search").make(f"{seed} {seat}") for seat in (0, 1)])[0]
        lucks.append(match_luck(rules, seed, actions)[0])
        results.append(shares(state.ranks())[0])
    print(f"luck leaves {1 - np.corrcoef(lucks, results)[0, 1] ** 2:.3f} of a match's variance")
    return round(float(np.polyfit(lucks, results, 1)[0]), 2)


def main():
    weights = fit([self_play(players) for players in MATCHES])
    write_weights("forever_home", weights | {"luck_scale": 1.0})
    write_weights("forever_home", weights | {"luck_scale": fit_luck_scale()})


if __name__ == "__main__":
    main()
