"""From triplets to properties and statements."""

from collections.abc import Mapping, Sequence

from kgplugin.corpus.model import Corpus
from kgplugin.learning.context import Context
from kgplugin.learning.lexicon import Lexicon
from kgplugin.learning.ontology import Entity, Property, Statement
from kgplugin.store.names import PROPERTY, local_name


def build_relations(
    corpus: Corpus,
    lexicon: Lexicon,
    context: Context,
    entities: Mapping[str, Entity],
    parents: Mapping[str, Sequence[str]],
) -> tuple[list[Property], list[Statement]]:
    evidence: dict[tuple[str, str, str], list[int]] = {}
    for index, sentence in enumerate(corpus.sentences):
        for triplet in sentence.triplets:
            if triplet.rule == "clause" and triplet.mood == "asserted" and isinstance(triplet.object, str):
                subject, target = (entities.get(lexicon.canonical(end)) for end in (triplet.subject, triplet.object))
                if subject and target:
                    evidence.setdefault((subject.iri, triplet.relation, target.iri), []).append(index)
    labels = sorted({label for _, label, _ in evidence})
    return [Property(iri=PROPERTY + local_name(label), kind="annotation", label=label) for label in labels], [
        Statement(
            subject=s, predicate=PROPERTY + local_name(p), object=o, confidence=0.5, methods=("clause",), evidence=(*e,)
        )
        for (s, p, o), e in evidence.items()
    ]
