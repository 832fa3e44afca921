"""How a relation reads from its object to its subject."""

import re
from functools import lru_cache

from kgplugin.language.english import word_set

_IRREGULAR = dict(
    pair.split(":")
    for pair in word_set(
        """bear:borne beat:beaten become:become begin:begun bend:bent bind:bound bite:bitten blow:blown break:broken
    breed:bred bring:brought broadcast:broadcast build:built buy:bought cast:cast catch:caught choose:chosen cost:cost
    cut:cut deal:dealt dig:dug do:done draw:drawn drink:drunk drive:driven eat:eaten feed:fed feel:felt fight:fought
    find:found flee:fled fly:flown forbid:forbidden forget:forgotten freeze:frozen get:got give:given grind:ground
    grow:grown hang:hung hear:heard hide:hidden hit:hit hold:held hurt:hurt input:input keep:kept know:known lay:laid
    lead:led leave:left lend:lent let:let light:lit lose:lost make:made mean:meant meet:met offset:offset
    output:output overcome:overcome pay:paid put:put read:read ride:ridden ring:rung run:run say:said see:seen
    seek:sought sell:sold send:sent set:set shake:shaken shed:shed shoot:shot show:shown shut:shut sing:sung sink:sunk
    slay:slain speak:spoken spend:spent spin:spun split:split spread:spread stand:stood steal:stolen stick:stuck
    sting:stung strike:struck sweep:swept swim:swum take:taken teach:taught tear:torn tell:told think:thought
    throw:thrown wear:worn weave:woven win:won wind:wound write:written undergo:undergone mimic:mimicked"""
    )
)
_PREFIXED = re.compile(r"(re|over|under|out|up|with|mis|fore|un)(.{3,})")
_ONE_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]|qu)*[aeiou][^aeiouwxy]")
_STRESSED_ENDINGS = ("mit", "pel", "trol", "cur", "refer", "prefer", "transfer", "confer", "infer", "equip", "embed")
_WITHOUT_PASSIVE = word_set("be have become remain resemble cost weigh mean seem lack")


@lru_cache(maxsize=1 << 13)
def participle(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if (parts := _PREFIXED.fullmatch(verb)) and parts[2] in _IRREGULAR and verb != "relay":
        return parts[1] + _IRREGULAR[parts[2]]
    if verb.endswith("e"):
        return verb + "d"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ied"
    if _ONE_SHORT_SYLLABLE.fullmatch(verb) or verb.endswith(_STRESSED_ENDINGS):
        return verb + verb[-1] + "ed"
    return verb + "ed"


def passive_of(verb: str) -> str:
    """'give' becomes 'be given by', and 'carry out' 'be carried out by'. Empty for a verb that has no passive."""
    lemma, *particles = verb.split()
    return "" if lemma in _WITHOUT_PASSIVE else " ".join(["be", participle(lemma), *particles, "by"])


def third_person(relation: str) -> str:
    """'be part of' becomes 'is part of', and 'carry' 'carries'."""
    verb, space, rest = relation.partition(" ")
    if verb in ("be", "have"):
        return ("is" if verb == "be" else "has") + space + rest
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies" + space + rest
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s") + space + rest
