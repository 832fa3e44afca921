"""Numbers, dates and quantities as typed values."""

import re
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

from kgplugin.language.english import word_set
from kgplugin.language.model import Value
from kgplugin.language.tree import Word, text_of

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:size]: number for number, name in enumerate(_MONTH_NAMES.split(), 1) for size in (3, 9)} | {"sept": 9}
_MONTH = rf"(?P<month>{'|'.join(sorted(_MONTHS, reverse=True))})\b\.?"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{3,4})"
_DATES = [
    re.compile(rf"\b{pattern}\b", re.ASCII)
    for pattern in (
        rf"{_DAY} (?:of )?{_MONTH},? (?:of )?{_YEAR}",
        rf"{_MONTH},? (?:the )?{_DAY}(?:, ?| ){_YEAR}",
        r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
        rf"{_MONTH},? (?:of )?(?P<year>\d{{4}})",
    )
]
_NUMERAL = re.compile(r"[-−+]?(?:\d{1,3}(?:,\d{3}){1,7}|\d{1,24})(?:\.\d{1,24})?", re.ASCII)
_ONES = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {word: number for number, word in enumerate(f"{_ONES} seventeen eighteen nineteen".split())}
_NUMBER_WORDS |= {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}
_SCALES = {"hundred": 10**2, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_BOUNDS = word_set("than over under least most up between to and or - –")
_ERAS = frozenset({"bc", "bce", "b.c.", "ago"})
_UNIT = re.compile(
    r"(?:kilo|centi|milli|micro|nano|pico|mega|giga|tera)?"
    r"(?:met(?:re|er)|gram|second|watt|volt|amp(?:ere)?|hertz|byte|bit|lit(?:re|er)|joule|farad|ohm|kelvin|pascal)s?"
    r"|(?:mile|foot|feet|inch|yard|acre|hectare|pound|ounce|ton|tonne|minute|hour|day|week|month|year|century|degree"
    r"|micron|percent|cent|dollar|euro)s?"
    r"|[kcmµμnpgt]?(?:m|g|s|w|v|hz|b|l|j|ev|pa)[23²³]?|mi|ft|lb|oz|mph|ha|k|[%°].*|.+/.+"
)
_REACH = 6  # words of a date on either side of the one that the parser made its head


def is_measure(value: Value) -> bool:
    """'20 metres' is only a value, whereas '20 floors' also speaks of floors."""
    return (
        not value.unit
        or not value.unit[0].isalpha()
        or " per " in value.unit
        or is_unit(value.unit.split()[-1].lower())
    )


def is_unit(word: str) -> bool:
    return _UNIT.fullmatch(word) is not None


def amount_of(word: Word, words: Sequence[Word]) -> Value | None:
    """The number or quantity that this word heads. One that is not exact, such as a range or a bound, is a string."""
    if word.tag == "CD" or (word.text[0].isdigit() and word.pos != "ADJ"):
        return None if word.lower == "one" or word.has("prep", ("of",)) else _amount(word, None, words)
    number = next((child for child in word.children if child.dep == "nummod" and child.i < word.i), None)
    if number is None or number.lower == "one" or word.lower in _MONTHS:
        return None
    if word.lower in _ERAS:
        return Value(text_of(words[number.i : word.i + 1]))
    if word.child("det") and not is_unit(word.lower):  # "the 2005 model"
        return None
    if word.text.istitle() and len(word.text) > 2:  # "11 Diagonal Street"
        return None
    return _amount(number, word, words)


def date_of(word: Word, words: Sequence[Word]) -> Value | None:
    """The date that this word is part of. A month without a day gives its year, so that no day is made up."""
    if word.lower == "century":
        return _century(word, words)
    if not (word.text[0].isdigit() or word.lower.rstrip(".") in _MONTHS):
        return None
    near = words[max(word.i - _REACH, 0) : word.i + _REACH]
    if not any(other.lower.rstrip(".") in _MONTHS or "-" in other.text for other in near):
        return None
    before = text_of(words[max(word.i - _REACH, 0) : word.i + 1])
    window = text_of(near).lower()
    position = len(before) - len(word.text)
    for pattern in _DATES:
        for found in pattern.finditer(window):
            if not found.start() <= position < found.end():
                continue
            if window[found.end() :].lstrip().startswith(("bc", "b.c")):
                return Value(f"{found[0]} BC")
            if "day" not in pattern.groupindex:
                return Value(found["year"], "integer")
            month = _MONTHS.get(found["month"]) or int(found["month"])
            try:
                return Value(datetime(int(found["year"]), month, int(found["day"])).isoformat(), "dateTime")
            except ValueError:
                return Value(found[0])
    return None


def _century(word: Word, words: Sequence[Word]) -> Value | None:
    """'the 10th century'."""
    ordinal = re.fullmatch(r"([12]?\d)(?:st|nd|rd|th)", words[word.i - 1].text, re.ASCII)
    if ordinal is None or any(other.lower in _ERAS for other in words[word.i + 1 : word.i + 2]):
        return None
    return Value(ordinal[1], "integer", "century")


def _amount(number: Word, noun: Word | None, words: Sequence[Word]) -> Value | None:
    parts = [child for child in number.children if child.i < number.i and child.dep not in ("det", "prep", "punct")]
    start = _glued_start(min((word.i for part in parts for word in part.subtree()), default=number.i), words)
    end = _glued_end((noun or number).i, words)
    if noun and (rate := next((child.child("pobj") for child in noun.children if child.lower == "per"), None)):
        end = max(end, _glued_end(rate.i, words))
    if end < len(words) and words[end].lower in _ERAS:
        return Value(text_of(words[start : end + 1]))
    span = words[start:end]
    figures = [word for word in span if word.lower in _SCALES or _number(word.lower) is not None]
    if not figures:
        return Value(text_of(span)) if number.text[0].isdigit() else None
    first, *scales = figures
    amount = _number(first.lower)
    leading = words[start : first.i]
    bounded = any(word.lower in _BOUNDS or word.text[0].isdigit() for word in leading)
    if amount is None or bounded or any(word.lower not in _SCALES for word in scales):
        return Value(text_of(span))
    for scale in scales:
        amount *= _SCALES[scale.lower]
    unit = _unit(words[figures[-1].i + 1 : end]) or "".join(word.text for word in leading if word.tag == "$")
    if any(character in "×^" for character in unit):  # the rest of a number in scientific notation
        return Value(text_of(span))
    whole = amount == amount.to_integral_value() and (bool(scales) or "." not in first.text)
    return Value(str(int(amount)), "integer", unit) if whole else Value(f"{amount:f}", "decimal", unit)


def _number(text: str) -> Decimal | None:
    if text in _NUMBER_WORDS:
        return Decimal(_NUMBER_WORDS[text])
    if not _NUMERAL.fullmatch(text) or re.match(r"0\d", text):  # a leading zero marks a code
        return None
    return Decimal(text.replace(",", "").replace("−", "-"))


def _unit(words: Sequence[Word]) -> str:
    """Singular, and without a conversion in brackets: '891 square kilometres (344 sq mi)'."""
    text = text_of(words).strip().strip("() -").strip().partition(" (")[0]
    if words and words[-1].tag == "NNS" and len(words[-1].text) > 3 and text.endswith(words[-1].text):
        return text.removesuffix(words[-1].text) + words[-1].lemma
    return text


def _glued_start(start: int, words: Sequence[Word]) -> int:
    """The tokeniser cuts '978-0-15' and 'km/s' into pieces."""
    while start > 0 and not words[start - 1].space and words[start - 1].text not in '([",;:“':
        start -= 1
    return start


def _glued_end(last: int, words: Sequence[Word]) -> int:
    while last + 1 < len(words) and not words[last].space and words[last + 1].text not in '.,;:!?()[]"”':
        last += 1
    return last + 1
