import json

import pytest

from kgplugin import KnowledgeGraph
from kgplugin.errors import KgError
from kgplugin.learning.lexicon import build_lexicon
from kgplugin.learning.pruning import prune
from kgplugin.store.opening import open_store

TEXTS = {
    "owls": "The owl ate a vole. The vole ate a beetle. The beetle destroyed an oak. The owl lives in Canada.",
    "barn-owls": "A barn owl needs a barn.",
    "wheat": "Canada has exported the wheat.",
    "timber": "Canada has sold the timber.",
    "hockey": "Canada has invented hockey. The players wear helmets.",
    "worms": "The vole carries a tapeworm.",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pruning")
    for name, text in TEXTS.items():
        (folder / f"{name}.txt").write_text(text)
    lists = [["cipher", "key"], ["cipher", "padding"], ["pixel", "shader"]]
    records = [json.dumps({"id": f"list{number}", "terms": terms}) for number, terms in enumerate(lists)]
    (folder / "lists.jsonl").write_text("\n".join(records))
    KnowledgeGraph(folder / "store", workers=1).read_corpus(*folder.glob("*.txt"), folder / "lists.jsonl")
    return folder


def pruned(folder, seeds, hops, *names):
    corpus = KnowledgeGraph(folder / "store", workers=1).read_corpus(*(folder / f"{name}.txt" for name in names))
    with open_store(folder / "store") as store:
        return prune(store, corpus, build_lexicon(corpus), seeds, hops)


def terms(corpus):
    return {term for sentence in corpus.sentences for term in sentence.terms}


def test_each_hop_goes_one_triplet_further(folder):
    found = [terms(pruned(folder, ["owls"], hops, "owls")) for hops in (1, 2, 3)]
    assert found[0] == {"owl", "vole", "Canada"}
    assert found[1] - found[0] == {"beetle"}
    assert found[2] - found[1] == {"oak"}


def test_a_hub_is_kept_but_leads_nowhere(folder):
    corpus = pruned(folder, ["owl"], 9)
    assert {"Canada", "barn owl", "barn"} <= terms(corpus)
    assert terms(corpus).isdisjoint({"wheat", "timber", "hockey"})
    assert TEXTS["wheat"] not in [sentence.text for sentence in corpus.sentences]
    ends = {end for sentence in corpus.sentences for triplet in sentence.triplets for end in triplet[:3:2]}
    assert {"owl", "Canada"} <= ends <= terms(corpus)


def test_several_seeds_add_up_and_a_hub_may_be_one(folder):
    assert {"oak", "wheat"} <= terms(pruned(folder, ["beetle", "Canada"], 1))


def test_only_the_runs_documents_count(folder):
    # Only "owls" links Canada to the vole, and it is in the store but not in the run.
    assert terms(pruned(folder, ["Canada"], 9, "wheat", "worms")) == {"Canada", "wheat"}


def test_lists_of_terms_are_pruned_by_what_they_hold(folder):
    assert terms(pruned(folder, ["cipher"], 2)) == {"cipher", "key", "padding"}


@pytest.mark.parametrize(("seed", "nearest"), [("beatle", "beetle"), ("vole burrow system", "vole"), ("zzz", "Canada")])
def test_an_unknown_seed_is_answered_with_the_nearest_terms(folder, seed, nearest):
    with pytest.raises(KgError, match=f'"{seed}" is not a term.* are "{nearest}"'):
        pruned(folder, [seed], 2)


def test_the_hop_limit_is_at_least_one(folder):
    with pytest.raises(KgError, match="at least 1"):
        pruned(folder, ["owl"], 0)
