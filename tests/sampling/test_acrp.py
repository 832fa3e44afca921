from collections import Counter

import numpy as np
import pytest

from kgplugin.sampling.acrp import seat, seat_once
from kgplugin.sampling.compiling import random_state
from kgplugin.sampling.model import Tokens

GAMMA = 0.4


def frequencies(words, chunks, sentences, starts, *, together=True):
    random = random_state(np.random.default_rng(0))
    arrays = [np.array(column) for column in (words, chunks, sentences, starts, range(len(starts) - 1))]
    seen = Counter(tuple(seat_once(*arrays, max(words) + 1, GAMMA, together, random).tolist()) for _ in range(40_000))
    return {tables: count / seen.total() for tables, count in seen.items()}


def normalised(*weights):
    return [weight / sum(weights) for weight in weights]


def test_one_document_follows_equations_2_and_5():
    # The second phrase is one sentence on in the same chunk. The third is two more sentences and one chunk on.
    second = normalised(1 / (2 * 1 + GAMMA), GAMMA / (1 + GAMMA))
    after_one_table = normalised((2 - 1 / 2) / (3 * 2 + GAMMA), GAMMA / (2 + GAMMA))
    after_two_tables = normalised((1 - 1 / 2) / (4 * 2 + GAMMA), (1 - 1 / 2) / (3 * 2 + GAMMA), GAMMA / (2 + GAMMA))
    expected = {(0, 0, table): second[0] * third for table, third in enumerate(after_one_table)}
    expected |= {(0, 1, table): second[1] * third for table, third in enumerate(after_two_tables)}
    assert frequencies([0, 1, 2], [0, 0, 1], [0, 1, 3], [0, 3]) == pytest.approx(expected, abs=0.008)


def test_a_second_document_follows_equations_3_and_4():
    # The first document is "a". The second is "b a", in one sentence.
    b = normalised(GAMMA, GAMMA / (0 + GAMMA))
    after_joining = normalised(1 - GAMMA, GAMMA / (1 + GAMMA))
    after_opening = normalised(1 - GAMMA, 1 / (1 * 1 + GAMMA), GAMMA / (1 + GAMMA))
    expected = {(0, 0, table): b[0] * a for table, a in enumerate(after_joining)}
    expected |= {(0, 1, table): b[1] * a for table, a in enumerate(after_opening)}
    assert frequencies([0, 1, 0], [0, 0, 0], [0, 0, 0], [0, 1, 3]) == pytest.approx(expected, abs=0.008)


def test_documents_that_are_not_together_share_no_table():
    assert set(frequencies([0, 1, 0], [0, 0, 0], [0, 0, 0], [0, 1, 3], together=False)) == {(0, 1, 1), (0, 1, 2)}


def test_seating_is_repeated_until_the_number_of_tables_stays():
    tokens = Tokens.of([[0, 1], [2, 3], [4, 5], [6, 7]], 8)
    places = np.zeros(8, int)

    def tables(seed, passes):
        return seat(tokens, places, places, penalty=GAMMA, passes=passes, generator=np.random.default_rng(seed))

    stops = set()
    for seed in range(20):
        counts = [tables(seed, passes).max() for passes in range(1, 30)]
        stop = next(at for at in range(1, len(counts)) if counts[at] == counts[at - 1])
        assert tables(seed, 100).tolist() == tables(seed, stop + 1).tolist()
        stops.add(stop)
    assert len(stops) > 2
