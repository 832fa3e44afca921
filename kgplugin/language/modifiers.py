"""Words that stand before a noun or a name without being part of the term."""

import re

from kgplugin.language.english import word_set

# They count, point, date or judge; none says what kind of thing is meant.
EMPTY_MODIFIERS = word_set(
    """other such same many much few several various numerous multiple more most less least fewer certain own only
    whole entire different similar particular specific additional further extra respective individual separate
    first second third fourth fifth sixth seventh eighth ninth tenth last next previous former latter following
    above aforementioned preceding subsequent later earlier recent present past existing remaining resulting
    corresponding given said so-called called proposed considered mentioned described used known related associated
    required desired obtained selected chosen respective then-new overall actual usual typical possible
    available likely important significant notable famous well-known best-known popular prominent successful
    influential renowned acclaimed legendary good bad better worse best worst excellent poor
    nice beautiful interesting useful suitable appropriate relevant necessary sufficient adequate considerable
    substantial huge enormous vast tiny countless sole mere very distinct unique familiar obvious favorite
    favourite original eventual novel aforesaid enough half non-existent little-known widespread frequent
    occasional remarkable unusual notorious distinguished noted top-selling award-winning best-selling
    proper careful added nearby varied extreme applicable unprecedented extraordinary approximate exact detailed
    increased decreased reduced improved increasing growing slight tremendous impressive reasonable acceptable
    desirable undesirable convenient iconic prestigious present-day well-established above-mentioned abovementioned
    oft-cited state-of-the-art crucial noteworthy world-famous world-renowned modern-day"""
)
# Judgements in "a common metal", but part of the name in "the common loon is ...".
LOOSE_MODIFIERS = word_set(
    """common great large small big little major minor simple early modern old new young rare true leading main
    principal key"""
)
RANKED_NOUNS = word_set("century generation level order degree class tier division")
UNIT_WORD = re.compile(
    r"[nµμumck]m|[nµμm]s|[mk]g|ml|ft|lb|inch|foot|mile|pound|ton(?:ne)?|degree"
    r"|(?:pico|nano|micro|milli|centi|kilo|mega|giga|tera)?"
    r"(?:volt|watt|amp(?:ere)?|ohm|farad|hertz|joule|gram|byte|bit|met(?:er|re)|lit(?:er|re))|micron"
)
# Comparatives that classify: "lower house", "lesser flamingo".
CLASSIFYING_COMPARATIVES = word_set("lesser greater upper lower inner outer")

# A name's possessive before these is part of the term: "Ohm's law".
NAMED_FINDINGS = word_set(
    """law theorem equation principle rule constant paradox effect modulus number ratio formula lemma conjecture
    criterion inequality algorithm disease syndrome"""
)
CLASSIFYING_POSSESSORS = word_set("men women children")
# With a number after them they point into the document: "Figure 3".
CROSS_REFERENCES = word_set(
    """Figure Fig Table Section Sec Chapter Chap Ch Page Paragraph Article Art Appendix Annex Equation Eq Eqn Note Step
    Vol Volume No Listing Slide Example Exercise Theorem Lemma"""
)

PERSONAL_TITLES = word_set(
    """King Queen Prince Princess Emperor Empress Pope President Senator Governor Mayor Chancellor Professor Bishop
    Archbishop Cardinal Admiral Colonel Captain Lieutenant Sultan Tsar Pharaoh Minister Judge Ambassador Commissioner
    Chairman Congressman"""
)
ROYAL_TITLES = word_set("king queen prince princess emperor empress pope sultan tsar pharaoh")
TITLE_QUALIFIERS = word_set("Prime Vice Crown Foreign Deputy Chief Grand")
# A name that ends so is no person's, whatever title it begins with: "Queen Street", "King Edward Hospital".
NAMED_AFTER_PERSONS = word_set(
    """Street Road Avenue Square Park Island Islands County Land Bay Sound Lake River Bridge Hall Hospital School
    College University Museum Library Theatre Theater Stadium Airport Station Centre Center Cup Trophy Award Prize
    Medal Stakes Memorial Mountains Range Records Band Foundation Institute Building Tower Hotel Church Bible Version
    Chapel Cathedral Palace Gardens Dock Canal Harbour Highway Academy"""
)
