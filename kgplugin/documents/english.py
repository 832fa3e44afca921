"""Tells text that is plainly not English. Names, lists of terms and short texts get the benefit of the doubt."""

import re
from collections.abc import Sequence

from kgplugin.documents.model import Chunk

_ENGLISH = frozenset(
    """the of and to is that for it with as was by be are from at this or which have has had not but they their its
    were been can we you he she his her on than these there when who will would such into also""".split()  # noqa: SIM905
)
# German, Dutch, French, Spanish, Italian, Portuguese, Scandinavian and Slavic words, but none that joins names.
_FOREIGN = frozenset(
    """und ist ein eine einer einem einen mit nicht sich auf für wird werden sind auch dem zu im aus die das oder
    een het niet zijn voor wordt ook aan dat naar worden est une les et dans qui que pour sur avec sont pas ce au aux
    par il elle à un es una los las por para con se su como más fue è che non sono gli nel nella più si é um uma não
    com em ao foi são och är att som det på av og er til ett jest się nie że oraz je jsou""".split()  # noqa: SIM905
)
_WORD = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u3040-\ud7af]")
_SAMPLED_CHUNKS = 20
_SAMPLED_CHARACTERS = 400


def is_foreign(chunks: Sequence[Chunk]) -> bool:
    sample = _sample(chunks)
    words = _WORD.findall(sample)
    english = sum(word in _ENGLISH for word in words)
    if english * 12 > len(words):
        return False
    if len(_OTHER_SCRIPT.findall(sample)) * 2 > sum(map(len, words)):
        return True
    foreign = [word for word in words if word in _FOREIGN]
    if len(set(foreign)) >= 3 and len(foreign) > 2 * english and len(foreign) * 15 > len(words):
        return True
    # Any other language: whole sentences, of many words that are not names, with hardly an English one.
    prose = _sample([chunk for chunk in chunks if chunk.kind == "paragraph" and chunk.text.endswith(".")])
    common = [word for word in _WORD.findall(prose) if word.islower()]
    is_list = prose.count(",") * 4 > len(common)
    return len(set(common)) >= 40 and not is_list and sum(word in _ENGLISH for word in common) * 40 < len(common)


def _sample(chunks: Sequence[Chunk]) -> str:
    spread = chunks[:: len(chunks) // _SAMPLED_CHUNKS + 1]
    length = _SAMPLED_CHARACTERS * max(1, 5 - len(spread))
    return " ".join(chunk.text[:length] for chunk in spread)
