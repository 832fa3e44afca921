"""The relations that most fields share, each with the ways in which English words it."""

from typing import NamedTuple


class Relation(NamedTuple):
    label: str
    inverse: str = ""  # the label read from object to subject
    general: bool = False  # it links things of any sort, so that no corpus can show its domain or range


# label / inverse: wordings in the label's direction / wordings in the other. The passive of a verb is implied.
_BETWEEN_ANYTHING = """
has: have, possess, feature, be equipped with, be characterized by, be characterised by
lacks: lack
has part / part of: consist of, be composed of, comprise, be made up of, have part / be part of, be component of,
    be portion of, be constituent of, be district of, be region of, be area of, be suburb of, be borough of,
    be province of, be quarter of, be neighbourhood of, be neighborhood of, be division of, be subdivision of
contains / contained in: contain / be contained in, be present in
includes / included in: include, encompass / be included in
divided into: be divided into, be subdivided into, be split into
made of: be made of, be compound of, be alloy of, be made from, be built from, be constructed from, be fabricated from,
    be constructed of, be formed from
covered with: be covered with, be covered in, be coated with
covers / covered by: cover
belongs to: belong to
branch of: be branch of, be subfield of, be subdiscipline of
located in / home to: be located in, be situated in, lie in, be located within, be located at, be situated at,
    lie within, stand in, sit in, be situated within / be home to, be home of, be location of, be site of
located on: be located on, be situated on, lie on, stand on, sit on
surrounds / surrounded by: surround, enclose, encircle
found in: be found in, occur in, be found on, be found throughout, be common in, be most common in, be abundant in
lives in: live in, inhabit, dwell in, reside in, live on
suffers from: suffer from
native to: be native to, be endemic to, be indigenous to
breeds in: breed in, nest in, spawn in
eats / eaten by: eat, ingest, feed on, prey on, feed upon, prey upon
flows through: flow through, run through, pass through, travel through
flows into: flow into, empty into, drain into
connected to: be connected to, be attached to, be linked to, connect to, be connected with, be joined to,
    be mounted on
uses / used by: use, utilize, utilise, make use of
used in: be used in, be employed in, be utilized in, be utilised in, be applied in
used for: be used for, be employed for, be harvested for
used as: be used as
serves as: serve as, act as, function as
requires / required by: require, need / be required for, be needed for, be necessary for, be essential for
depends on: depend on, rely on, depend upon, rely upon, be dependent on
based on: be based on, be based upon
produces / produced by: produce, generate, secrete, synthesize, synthesise / be product of, be byproduct of
produced in: be produced in, be manufactured in, be made in
manufactures / manufactured by: manufacture, fabricate, be manufacturer of, be maker of
absorbs / absorbed by: absorb
conducts / conducted by: conduct
connects / connected by: connect, interconnect
consumes / consumed by: consume
reproduces by: reproduce by, reproduce through
emits / emitted by: emit, give off, radiate
converted into: be converted into, be converted to, be transformed into, be modified into
causes / caused by: cause, lead to, result in, induce, trigger, be cause of / result from
affects / affected by: affect, influence
prevents / prevented by: prevent, inhibit
controls / controlled by: control, regulate
provides / provided by: provide, offer
stores / stored by: store
powers / powered by: power
damages / damaged by: damage, harm
lays: lay
stored in: be stored in
carries / carried by: carry, transport
measured in: be measured in
protects / protected by: protect
performs / performed by: perform, carry out, execute
played with: be played with
derived from: be derived from, develop from, derive from, be obtained from, be extracted from
descended from / ancestor of: descend from, be descended from, evolve from, be descendant of / be ancestor of
related to: be related to, be associated with, be relative of
similar to: be similar to, resemble, be analogous to
develops / developed by: develop, be developer of
invents / invented by: invent, devise, be inventor of
discovers / discovered by: discover, be discoverer of
"""
# These hold between particular people, places and works. Said of kinds, their verbs mostly mean something else.
_BETWEEN_NAMES = """
capital of / has capital: be capital of, be capital city of, be capital in, be national capital of,
    be official capital of, be federal capital of, be de jure capital of
creates / created by: create, be creator of
designs / designed by: design, be designer of, be architect of
builds / built by: build, construct, erect, be builder of
founds / founded by: found, establish, be founder of
writes / written by: write, author, be author of
introduces / introduced by: introduce, launch, release, unveil
publishes / published by: publish, be publisher of
owns / owned by: own, be owner of
acquires / acquired by: acquire, buy, purchase
operates / operated by: operate, manage, be operator of
governs / governed by: govern, administer
serves / served by: serve
hosts / hosted by: host, be host to
held in: be held in, be held at
succeeds / succeeded by: succeed, replace, supersede
born in / birthplace of: be born in, be born at / be birthplace of
died in: die in, die at
conquers / conquered by: conquer, capture
invades / invaded by: invade
destroys / destroyed by: destroy, demolish
sponsors / sponsored by: sponsor, fund, finance
directs / directed by: direct
composes / composed by: compose
paints / painted by: paint
edits / edited by: edit
crosses / crossed by: cross, span
married to: be married to, marry
works for: work for, work at
educated at: study at, graduate from, be educated at
founded in: be founded in, be established in
built in: be built in, be constructed in
based in / seat of: be based in, be headquartered in, be based at, have headquarters / be seat of, be headquarters of
near: be near, be located near, be close to, lie near, be adjacent to, be next to, be situated near
borders: border, border on, be bordered by, adjoin
originates in: originate in, originate from
named after: be named after, be named for
known for: be known for, be famous for, be noted for, be renowned for
dedicated to: be dedicated to, be devoted to
has member / member of: have member / be member of
"""


def _read_table(table: str) -> dict[str, tuple[Relation, bool]]:
    known: dict[str, tuple[Relation, bool]] = {}
    for line in table.replace("\n    ", " ").strip().splitlines():
        labels, wordings = line.split(": ")
        label, _, inverse = labels.partition(" / ")
        for side, group in enumerate(wordings.split(" / ")):
            known |= dict.fromkeys(group.split(", "), (Relation(label, inverse, general=True), side == 1))
    return known


PARAPHRASES = _read_table(_BETWEEN_ANYTHING) | _read_table(_BETWEEN_NAMES)
"""A wording's relation, and whether it reads backwards."""
NAMES_ONLY = frozenset(relation for relation, _ in _read_table(_BETWEEN_NAMES).values())
