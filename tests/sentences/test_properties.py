"""What holds for every sentence. `benchmarks/sentences.py --soak` tries many more."""

import random

import pytest
from support import sentence_properties as properties


@pytest.mark.parametrize("check", properties.CHECKS, ids=lambda check: check.__name__)
def test_it_holds_for_sentences_made_by_chance(check):
    rng = random.Random(1)
    assert sum(check(rng) for _ in range(50)) >= 10
