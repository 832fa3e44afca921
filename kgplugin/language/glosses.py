"""Pronunciations and translations beside a name. They derail the parser in the sentence that defines that name."""

import re

_BRACKET = r" ?\((?:[^()]|\([^()]*\))*+\)"
_PHONETIC = "ˈˌːəɪʊɛɔʃʒ"
_CANDIDATE = re.compile(rf"(?<=\w)(?: /[^/\s]*[{_PHONETIC}][^/]{{0,40}}/(?:{_BRACKET})?|{_BRACKET})")
_LANGUAGE = r"[A-Z][a-z]+(?:an|ese|ish|ic|ch|ek|li|di)|Latin|Thai|Urdu|Hebrew|Welsh|Malay|Sanskrit|IPA"
_CUE = re.compile(rf"[{_PHONETIC}]|\blisten\)|\bpronunciation:|\( ?pronounced|[(;,] ?(?:[A-Z]\w+ )?(?:{_LANGUAGE}):")


class Unglossed:
    """'Rome (Italian: Roma) is a city' as 'Rome is a city', with the way back to the text as written."""

    def __init__(self, written: str) -> None:
        candidates = _CANDIDATE.finditer(written) if "(" in written or "/" in written else ()
        self._cuts = [found.span() for found in candidates if _CUE.search(found[0])]
        self.text = written
        for start, end in reversed(self._cuts):
            self.text = self.text[:start] + self.text[end:]

    def written_offset(self, offset: int) -> int:
        """A gloss goes with the text before it."""
        for start, end in self._cuts:
            if start <= offset:
                offset += end - start
        return offset
