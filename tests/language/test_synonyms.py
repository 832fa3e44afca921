import pytest

from kgplugin.language.parser import parse
from kgplugin.language.phrases import find_phrases
from kgplugin.language.synonyms import synonym_triplets


def names_in(text):
    doc = next(parse([text]))
    phrases = find_phrases(doc)
    return [(found.subject, found.object) for span in doc.sents for found in synonym_triplets(span, phrases)]


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Digital integrated circuits (ICs) are cheap.", [("integrated circuit", "IC")]),
        ("An LED (light-emitting diode) glows.", [("light-emitting diode", "LED")]),
        ("Lift depends on the angle of attack (AOA).", [("angle of attack", "AOA")]),
        ("Pipes are made of polyvinyl chloride (PVC).", [("polyvinyl chloride", "PVC")]),
        (
            "The cougar, also known as the puma or mountain lion, hunts deer.",
            [("cougar", "puma"), ("cougar", "mountain lion")],
        ),
        ("A capacitor or condenser is a component.", [("capacitor", "condenser")]),
    ],
)
def test_other_names(text, pairs):
    assert names_in(text) == pairs


@pytest.mark.parametrize(
    "text",
    [
        "The plant is in Dresden (GDR).",
        "Some birds, called ratites, cannot fly.",
        "The cougar is not also called a lynx.",
        "Is the cougar also called a lynx?",
        "The capital of Peru, also called Lima, is large.",
        "They use copper or aluminium.",
    ],
)
def test_no_other_name(text):
    assert names_in(text) == []
