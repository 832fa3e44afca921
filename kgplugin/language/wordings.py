"""Triplets in the text's own wording."""

from collections.abc import Iterator

from spacy.tokens import Doc


def worded_triplets(doc: Doc) -> Iterator[tuple[str, str, str]]:
    for target in doc:
        if target.dep_ in ("dobj", "attr"):
            for subject in target.head.lefts:
                if subject.dep_ == "nsubj":
                    left, right = (doc[noun.left_edge.i : noun.i + 1].text for noun in (subject, target))
                    yield left, target.head.text, right
