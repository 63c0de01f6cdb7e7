"""How good the learned values are: `expert`'s strength, calibration, losses and luck.

See docs/analysis-methods.md.

No seed here is one that the fitting scripts use. Each measure takes `spread`, which may be a process pool's
`map`. It changes no figure, and CPU times are taken where the work is done.
"""

from functools import partial
from itertools import chain
from math import sqrt
from statistics import fmean, median, stdev
from time import process_time
from typing import NamedTuple

import numpy as np

from showring_engine import Rng
from showring_engine.analysis import analyse_match, loss_per_decision, match_luck
from showring_engine.analysis.decisions import judge
from showring_engine.analysis.luck import value
from showring_engine.bots import built_in
from showring_engine.game import shares
from showring_engine.playout import play
from showring_engine.setups import make_setup


def played(rules, seed, specs, rotation=0):
    """The final state and the actions. Each seat and rotation gives its bot other random numbers."""
    state = rules.start(seed)
    bots = [built_in(spec).make(f"{seed} {rotation} {seat}") for seat, spec in enumerate(specs)]
    return state, play(state, bots)[0]


def positions(rules, seed, actions):
    """Each state of a match, with the action played there. The one state moves on, so keep no copy."""
    state = rules.start(seed)
    for action in actions:
        yield state, action
        state.apply(action)


def margin(values):
    """Half the width of the 95% interval of their mean."""
    return 1.96 * stdev(values) / sqrt(len(values))


def crowded_score(game, players, deals, spread=map):
    """`expert` among copies of `search`, and the margin. It takes the next seat on each deal."""
    scores = list(spread(partial(_crowded_deal, game, players), range(deals)))
    return fmean(scores), margin(scores)


def _crowded_deal(game, players, deal):
    specs = ["expert" if seat == deal % players else "search" for seat in range(players)]
    end = played(make_setup(game, players).rules, f"crowded {deal}", specs)[0]
    return shares(end.ranks())[deal % players]


def _gaps_by_tenth(game, players, bot, number):
    """At some positions of one match, the sum of result less chance in each tenth, and the count."""
    rules, seed = make_setup(game, players).rules, f"calibration {number}"
    end, actions = played(rules, seed, [bot] * players)
    rng, gaps, counts = Rng(seed), [0.0] * 10, [0] * 10
    for state, _ in positions(rules, seed, actions):
        if rng.below(4 * players) == 0:
            for chance, result in zip(state.chances(rng), shares(end.ranks()), strict=True):
                tenth = min(int(10 * chance), 9)
                gaps[tenth] += result - chance
                counts[tenth] += 1
    return gaps, counts


def calibration(game, players, bot, matches, spread=map):
    """The mean result less the mean chance, in the tenth where they differ most, and its margin."""
    by_match = spread(partial(_gaps_by_tenth, game, players, bot), range(matches))
    gaps, counts = np.array(list(by_match)).transpose(1, 0, 2)
    means = gaps.sum(axis=0) / counts.sum(axis=0)
    # Positions of one match share its result, so the match is the unit.
    errors = np.sqrt(((gaps - means * counts) ** 2).sum(axis=0)) / counts.sum(axis=0)
    worst = np.argmax(abs(means))
    return means[worst], 1.96 * errors[worst]


def can_win(state, action, seat, tries=3):
    """Whether, after this action, some way of ending the turn wins. It tries them all, and uses no value."""
    after = state.clone()
    after.apply(action)
    if after.to_act() is None:
        return shares(after.ranks())[seat] == 1
    if after.to_act() != seat or not tries:
        return False
    return any(can_win(after, then, seat, tries - 1) for then in after.legal_actions())


def declined_wins(game, matches, spread=map):
    """How many were flagged, of how many. At each step of a winning last turn, a losing action is tried."""
    flags = list(chain(*spread(partial(_declined_win_flags, game), range(matches))))
    return sum(flags), len(flags)


def _declined_win_flags(game, number):
    rules, seed = make_setup(game, 2).rules, f"declined {number}"
    actions, rng, flags = played(rules, seed, ["greedy"] * 2)[1], Rng(seed), []
    steps = [(state.clone(), action) for state, action in positions(rules, seed, actions)]
    seat = steps[-1][0].to_act()
    # A turn of Forever Home draws luck and has too many endings, so there only the last action counts.
    tries = 3 if game == "fetch" else 0
    for state, action in steps[-1 - tries :]:
        if state.to_act() == seat and can_win(state, action, seat, tries):
            others = state.legal_actions()
            rng.shuffle(others)
            other = next((each for each in others if not can_win(state, each, seat, 3)), None)
            if other is not None:
                flags.append(judge(state, other).mistake)
    return flags


def decisions_of(game, bot, number):
    """The bot's chance and loss at each decision of one match against `greedy`. The number picks its seat."""
    rules, seed, seat = make_setup(game, 2).rules, f"loss {number}", number % 2
    actions = played(rules, seed, [bot, "greedy"][:: -1 if seat else 1])[1]
    return [
        (value(state, "chances")[seat], judge(state, action).loss)
        for state, action in positions(rules, seed, actions)
        if state.to_act() == seat and len(state.legal_actions()) > 1
    ]


def mean_loss(matches):
    """The loss per decision in a list of `decisions_of`, and its margin, by leaving out each in turn."""
    without = [loss_per_decision(chain(*matches[:out], *matches[out + 1 :])) for out in range(len(matches))]
    return loss_per_decision(chain(*matches)), (len(matches) - 1) * margin(without)


def losses(game, bot, matches, spread=map):
    return mean_loss(list(spread(partial(decisions_of, game, bot), range(matches))))


def share_in_order(game, worse, better, matches, spread=map):
    """How often ten matches of each bot give the worse one the higher loss. The tens are drawn from more."""
    random, figures = np.random.default_rng(1), []
    for bot in (worse, better):
        found = list(spread(partial(decisions_of, game, bot), range(10, 10 + matches)))
        tens = random.integers(matches, size=(1000, 10))
        figures.append([loss_per_decision(chain(*(found[match] for match in ten))) for ten in tens])
    return float(np.greater(*figures).mean())


class Luck(NamedTuple):
    mean: float
    """The first seat's, over all matches."""
    mean_margin: float
    variance_left: float
    variance_margin: float
    cpu_ms: float


def _luck_of_deal(game, bot, deal):
    """For each of its two matches: the first seat's score, its luck, and the CPU seconds to measure that."""
    rules, seed, found = make_setup(game, 2).rules, f"luck {deal}", []
    for rotation in (0, 1):
        end, actions = played(rules, seed, [bot] * 2, rotation)
        began = process_time()
        found.append((shares(end.ranks())[0], match_luck(rules, seed, actions)[0], process_time() - began))
    return found


def luck(game, bot, deals, spread=map):
    """Two copies of a bot with different random numbers play each deal from both seats."""
    by_match = np.array(list(spread(partial(_luck_of_deal, game, bot), range(deals))))
    scores, lucks, seconds = by_match.transpose(2, 0, 1)
    # One copy has the first seat and then the second, so its score on a deal goes by the difference.
    plain, adjusted = ((each[:, 0] - each[:, 1]) ** 2 for each in (scores, scores - lucks))
    left, by_deal = adjusted.mean() / plain.mean(), lucks.mean(axis=1)
    left_margin = margin(adjusted - left * plain) / plain.mean()
    return Luck(by_deal.mean(), margin(by_deal), left, left_margin, 1000 * seconds.mean())


def analysis_seconds(game, matches, spread=map):
    """The median CPU time to analyse a match of `greedy` against `search`."""
    return median(spread(partial(_seconds_to_analyse, game), range(matches)))


def _seconds_to_analyse(game, number):
    rules, seed = make_setup(game, 2).rules, f"timed {number}"
    actions = played(rules, seed, ["greedy", "search"])[1]
    began = process_time()
    analyse_match(rules, seed, actions)
    return process_time() - began
