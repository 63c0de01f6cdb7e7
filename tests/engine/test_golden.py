import json

import pytest

from showring_engine.registry import load_game
from tests.engine.golden import TABLES, file_of, outcome

VERSIONS = [(game, version + 1) for game in TABLES for version in range(load_game(game).rules_version)]


def only_keys_of(old, new):
    """Views may gain keys, at any depth."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: only_keys_of(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(only_keys_of, old, new))
    return new


@pytest.mark.parametrize(("game", "version"), VERSIONS)
def test_the_rules_do_not_drift_without_a_new_rules_version(game, version):
    records = [json.loads(line) for line in file_of(game, version).read_text().splitlines()]
    assert records
    for record in records:
        stored = {key: record[key] for key in ("trace", "result", "last")}
        assert only_keys_of(stored, outcome(record)) == stored
