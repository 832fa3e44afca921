import numpy as np
import pyoxigraph as ox
import pytest

from kgplugin import KnowledgeGraph
from kgplugin.corpus.model import Corpus, StoredDocument, StoredSentence
from kgplugin.errors import KgError
from kgplugin.language.embedding import Embedder
from kgplugin.language.model import Triplet, Value
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import build_lexicon
from kgplugin.learning.topics import tree as growing
from kgplugin.learning.topics.merging import merge_tables
from kgplugin.learning.topics.phrases import read_phrases
from kgplugin.learning.topics.tree import TreeSettings, build_topic_tree, topic_lines
from kgplugin.store.names import KG, SKOS, TOPIC, term_iri

MODELS = ["default", "published"]
SUBJECTS = {
    "bird": [
        "sparrow",
        "falcon",
        "heron",
        "owl",
        "pigeon",
        "feather",
        "beak",
        "nest",
        "songbird",
        "wading bird",
        "eagle",
    ],
    "processor": ["transistor", "register", "cache", "compiler", "microchip", "circuit", "bus", "opcode", "firmware"],
    "bread": ["flour", "yeast", "dough", "oven", "baguette", "crust", "rye bread", "butter", "pastry", "bakery"],
}
SUBJECT_OF = {term: subject for subject, terms in SUBJECTS.items() for term in (subject, *terms)}
EMBED = Embedder(None, workers=1)


def corpus_of(documents):
    """A document is a list of sentences, and a sentence a list of terms and triplets."""
    sentences = []
    for number, document in enumerate(documents):
        for position, parts in enumerate(document):
            triplets = tuple(part for part in parts if isinstance(part, Triplet))
            terms = {end for part in parts for end in (part[:3:2] if part in triplets else [part])}
            named = tuple(sorted(term for term in terms if isinstance(term, str)))
            sentences.append(StoredSentence(f"s:{number}-{position}", number, 0, position, "", "", named, triplets))
    return Corpus("g:", [StoredDocument(f"d:{n}", (str(n),), "") for n in range(len(documents))], sentences)


def grow(corpus, *, seed=0, workers=1, concepts=None, **settings):
    context = Context(embed=EMBED, random_seed=seed, workers=workers)
    return build_topic_tree(corpus, build_lexicon(corpus), context, TreeSettings(**settings), concepts)


def branch(tree, term):
    return next(iter(tree.path(term)), None)


def labels(tree):
    return sorted(topic.label for _, topic in tree.walk())


@pytest.fixture(scope="module")
def lists():
    """Sixty documents without triplets, on three subjects."""
    generator = np.random.default_rng(0)
    return corpus_of(
        [
            [[subject, "example", *generator.choice(terms, 5, replace=False).tolist()]]
            for _ in range(20)
            for subject, terms in SUBJECTS.items()
        ]
    )


def test_tokens_are_the_subjects_of_triplets_and_of_their_inverses():
    tiger = [Triplet("tiger", "give", "speech"), Triplet("tiger", "be", Value("handsome")), "zoo"]
    corpus = corpus_of([[tiger], [["lion"]]])

    def tokens(all_mentions):
        vocabulary, phrases = read_phrases(corpus, build_lexicon(corpus), all_mentions=all_mentions)
        return [vocabulary[term] for term in phrases.terms]

    assert tokens(False) == ["tiger", "speech", "tiger", "lion"]
    assert tokens(True) == ["tiger", "speech", "tiger", "zoo", "lion"]


@pytest.mark.parametrize("seed", range(5))
def test_the_default_finds_the_subjects_and_names_them(lists, seed):
    tree = grow(lists, seed=seed)
    assert {term: branch(tree, term) for term in labels(tree)} == SUBJECT_OF


@pytest.mark.parametrize("count", [2, 5, 9])
def test_merging_finds_the_number_of_clusters(count):
    generator = np.random.default_rng(0)
    truth = generator.integers(count, size=3000)
    vectors = (np.eye(64)[truth] + generator.normal(0, 0.12, (3000, 64))).astype(np.float32)
    topics = merge_tables(vectors, np.ones(3000, int), 100, generator)
    assert len(set(topics)) == len(set(zip(topics, truth, strict=True))) == count


def test_four_short_texts_make_four_branches_and_cities_stay_apart_from_electronics(write, tmp_path):
    texts = {
        "Lisbon": "Lisbon is the capital city of Portugal. Lisbon has a harbour. Lisbon lies on the Tagus.",
        "Vienna": "Vienna is the capital city of Austria. Vienna has an opera house. Vienna attracts tourists.",
        "diode": "A diode is an electronic component. A diode has an anode. Diodes rectify current.",
        "capacitor": "A capacitor stores charge. A capacitor has a dielectric. Capacitors smooth voltage.",
    }
    files = [write(f"{name}.txt", text) for name, text in texts.items()]
    corpus = KnowledgeGraph(tmp_path / "store", workers=1).read_corpus(*files)
    published = [grow(corpus, seed=seed, model="published") for seed in range(10)]
    assert sum({root.label for root in tree.roots} == set(texts) for tree in published) >= 8
    for seed in range(10):
        tree = grow(corpus, seed=seed)
        cities = {branch(tree, term) for term in ("Lisbon", "Vienna", "capital city", "Austria")}
        assert cities.isdisjoint(branch(tree, term) for term in ("diode", "capacitor", "anode", "voltage"))


def test_the_published_model_makes_every_phrase_a_topic_once(lists):
    assert labels(grow(lists, model="published", sweeps=20)) == sorted([*SUBJECT_OF, "example"])


@pytest.mark.parametrize("model", MODELS)
def test_a_depth_limit_cuts_the_tree_but_terms_keep_their_branch(lists, model):
    whole, cut = (grow(lists, model=model, sweeps=20, max_depth=depth) for depth in (None, 1))
    assert max(len(path) for path, _ in whole.walk()) > 1
    assert len(cut) == len(cut.roots)
    assert all(cut.path(term) == whole.path(term)[:1] != () for term in SUBJECT_OF)


@pytest.mark.parametrize("model", MODELS)
def test_a_seed_gives_one_tree_with_any_number_of_workers(lists, model):
    first, again, other = (
        grow(lists, model=model, sweeps=20, seed=seed, workers=workers) for seed, workers in [(0, 1), (0, 4), (1, 1)]
    )
    assert first == again != other


@pytest.mark.parametrize(("sweeps", "points"), [(3, [0, 1, 2, 3]), (50, list(range(0, 51, 5)))])
def test_perplexity_is_traced_over_the_sweeps(lists, sweeps, points):
    tree = grow(lists, sweeps=sweeps)
    assert [sweep for sweep, _ in tree.curve] == points
    # Knowing a document's subject leaves about 11 of the 33 terms.
    assert 9 < tree.perplexity == tree.curve[-1][1] < 13


def test_rare_terms_are_left_out_by_a_minimum_count_or_past_the_most_topics(lists, monkeypatch):
    assert labels(grow(lists, min_count=20)) == sorted(SUBJECTS)
    monkeypatch.setattr(growing, "_MOST_TOPICS", 7)
    assert len(grow(lists)) == 7
    assert set(SUBJECTS) < set(labels(grow(lists)))
    assert len(grow(lists, min_count=1)) == len(SUBJECT_OF)


@pytest.mark.parametrize("model", MODELS)
def test_core_concepts_are_the_top_level(lists, model):
    names = {"bird": "Birds", "processor": "computing"}
    concepts = {term: names[subject] for term, subject in SUBJECT_OF.items() if subject in names}
    tree = grow(lists, model=model, sweeps=20, concepts=concepts)
    assert sorted(root.label for root in tree.roots) == ["bird", "computing"]
    assert labels(tree) == sorted([*concepts, "computing"])
    assert [branch(tree, term) for term in ("heron", "cache", "flour")] == ["bird", "computing", None]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("documents", [[], [[[]]], [[["owl"]]], [[["owl", "vole"]]] * 3, [[["42", "§"]], [["東京"]]]])
def test_the_smallest_corpora(model, documents):
    tree = grow(corpus_of(documents), model=model, sweeps=5)
    assert labels(tree) == sorted({term for document in documents for term in document[0]})
    assert 1 <= tree.perplexity < 4


def test_topics_are_skos_concepts_that_point_to_every_wording_of_their_term():
    corpus = corpus_of([[[Triplet("colour wheel", "show", 'a "hue"')], ["colour wheel"], ["color wheel"]]])
    tree = grow(corpus, concepts={"colour wheel": "colour wheel", 'a "hue"': "colour wheel"})
    parsed = ox.parse("".join(topic_lines(tree, build_lexicon(corpus))), ox.RdfFormat.N_TRIPLES)
    triples = {(quad.subject.value, quad.predicate.value, quad.object.value) for quad in parsed}
    wheel, hue = TOPIC + "colour_wheel", TOPIC + "a_%22hue%22"
    assert {
        (wheel, SKOS + "prefLabel", "colour wheel"),
        (wheel, SKOS + "altLabel", "color wheel"),
        (wheel, KG + "term", term_iri("colour wheel")),
        (wheel, KG + "term", term_iri("color wheel")),
        (hue, SKOS + "broader", wheel),
    } < triples
    assert len(triples) == 9


@pytest.mark.parametrize("settings", [{"model": "hlda"}, {"sweeps": 0}, {"max_depth": 0}, {"min_count": -1}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(KgError, match=str(*settings.values())):
        TreeSettings(**settings)
