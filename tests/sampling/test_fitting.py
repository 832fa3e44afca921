import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import kgplugin
from kgplugin.errors import KgError
from kgplugin.sampling.chain import Chain
from kgplugin.sampling.model import MODELS, Priors, Tokens
from kgplugin.sampling.seeded import fit_topics

TRUTH = np.arange(30) // 10
SEEDS = np.where(np.arange(30) % 10 < 2, TRUTH, -1)


def planted(documents=90):
    """Each document draws its words from one of three sets of ten."""
    generator = np.random.default_rng(0)
    return Tokens.of([10 * (number % 3) + generator.integers(10, size=12) for number in range(documents)], 30)


def fit(tokens, **changes):
    settings = {"model": "seeded", "topic_concepts": [0, 1, 2], "word_concepts": SEEDS, "sweeps": 30}
    return fit_topics(tokens, **{**settings, "priors": Priors(document_topic=0.1, topic_term=0.01), **changes})


@pytest.mark.parametrize("model", MODELS[1:])
@pytest.mark.parametrize("concepts", [[0, 1, 2], [2, 0, 0, 1]])
def test_seeds_draw_their_fellow_words_to_their_concept(model, concepts):
    found = fit(planted(), model=model, topic_concepts=concepts)
    assert np.array(concepts)[found.phi.argmax(axis=0)].tolist() == TRUTH.tolist()
    assert found.phi.sum(axis=1) == pytest.approx(1, abs=1e-5)


def test_plain_lda_ignores_the_seeds():
    tokens = planted()
    assert np.array_equal(fit(tokens, model="lda").phi, fit(tokens, model="lda", word_concepts=[-1] * 30).phi)


@pytest.mark.parametrize(("documents", "chains"), [(90, 3), (9000, 1)])  # the long chain is halved
def test_workers_change_nothing_and_the_random_seed_does(documents, chains):
    tokens = planted(documents)
    settings = {"chains": chains, "sweeps": 4, "average": True, "priors": Priors()}
    alone = fit(tokens, **settings).word_topic
    assert np.array_equal(alone, fit(tokens, **settings, workers=3).word_topic)
    assert not np.array_equal(alone, fit(tokens, **settings, random_seed=1).word_topic)
    assert alone.sum(axis=1) == pytest.approx(np.bincount(tokens.words))


def test_averaging_is_over_the_second_half_of_the_sweeps():
    tokens, priors = planted(), Priors(topic_term=5)
    last = [fit(tokens, sweeps=sweeps, priors=priors).document_topic for sweeps in (3, 4)]
    assert not np.array_equal(*last)
    assert fit(tokens, sweeps=4, average=True, priors=priors).document_topic == pytest.approx(np.mean(last, axis=0))


@pytest.mark.parametrize("model", MODELS)
def test_empty_documents_unused_words_and_concepts_without_seeds_are_fine(model):
    found = fit(Tokens.of([[], [0, 1, 1], []], 3), model=model, topic_concepts=[0, 1, -1], word_concepts=[0, -1, -1])
    assert found.word_topic.sum(axis=1).tolist() == [1, 2, 0]
    assert np.isfinite(found.phi).all()


def test_progress_comes_long_before_the_end_and_can_interrupt():
    reports = []

    def interrupt(stage, done, total):
        reports.append((done, total))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit(planted(), sweeps=10**9, chains=2, workers=2, progress=interrupt)
    assert [total for _, total in reports] == [10**9]


def test_bad_priors_are_refused():
    for change in ({"document_topic": 0}, {"topic_term": float("nan")}, {"seed": 1.5}):
        with pytest.raises(KgError, match="Choose a value"):
            Priors(**change)
    with pytest.raises(KgError, match="below 1"):
        fit(planted(), priors=Priors(seed=1))


def test_perplexity_is_equation_7():
    tokens = Tokens.of([[0, 0], [1]], 2)
    chain = Chain(
        tokens,
        np.array([0, 0, 1]),
        document_priors=np.ones((1, 2)),
        groups=np.zeros(2, int),
        word_prior=0.5,
        generator=np.random.default_rng(0),
    )
    first = 3 / 4 * 2.5 / 3 + 1 / 4 * 0.5 / 2
    second = 1 / 3 * 0.5 / 3 + 2 / 3 * 1.5 / 2
    assert chain.perplexity(tokens) == pytest.approx((first * first * second) ** (-1 / 3), rel=1e-5)


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME moves the user's cache only on Linux")
def test_kernels_are_cached_when_the_package_folder_cannot_be_written(tmp_path):
    package = Path(kgplugin.__file__).parent
    shutil.copytree(package, tmp_path / "kgplugin", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "kgplugin/sampling/__pycache__").touch()  # a file in the folder's place stops root too
    script = (
        "import numpy as np; from kgplugin.sampling.compiling import choose;"
        "choose(np.ones(2), 2, np.ones(1, np.uint64)); print(len(choose.stats.cache_hits))"
    )

    def hits(cache):
        environment = {**os.environ, "XDG_CACHE_HOME": str(cache), "NUMBA_CACHE_DIR": ""}
        return int(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment))

    assert [hits(tmp_path / "cache"), hits(tmp_path / "cache")] == [0, 1]
    assert hits(tmp_path / "kgplugin/sampling/__pycache__") == 0  # with no cache at all, it still runs
