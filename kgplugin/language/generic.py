"""Nouns that any text uses, whatever it is about."""

from kgplugin.language.english import word_set

_SORTS = "thing kind sort type form example instance case variety version category item subset stuff"
_QUANTITIES = """number amount lot range majority minority rest half couple pair series set total sum part portion piece
    deal dozen ten hundred thousand million billion trillion percent percentage per cent proportion share multitude
    plenty handful remainder whole degree extent level quantity average maximum minimum combination mix"""
_TIMES_AND_PLACES = """time year day month week hour minute second century decade period era date moment end beginning
    start past future place point side top bottom middle front back edge left right position location direction
    north south east west area centre center world home stage step turn"""
_DISCOURSE = """way result aspect fact reason purpose addition order term matter issue problem question answer idea
    detail difference similarity change increase decrease effect advantage disadvantage drawback benefit need
    possibility ability inability importance basis context respect regard view sense course feature factor role
    situation circumstance approach exception comparison contrast consequence presence absence lack attempt means
    manner use usage name word meaning account accordance behalf favor favour spite sake scope focus aim goal
    objective effort difficulty choice option alternative opportunity consideration attention emphasis explanation
    description discussion definition assumption finding outcome implication relation relationship existence
    availability nature characteristic variation improvement success interest concern cause help people person
    condition requirement method process technique activity development information work study value size rise hand
    advance application response error constraint pattern source"""
_UNITS = """mm cm km nm ft sq mi kg lb mph inch mile metre meter kilometre kilometer centimetre centimeter millimetre
    millimeter tonne ton hectare acre"""
_AREAS = [f"{power} {unit}" for power in ("square", "sq", "cubic") for unit in (*_UNITS.split(), "foot")]
_DOCUMENT_PARTS = """figure fig table section subsection chapter page paragraph reference note footnote appendix annex
    introduction conclusion summary overview abstract list author reader article paper text content eq eqn isbn doi
    citation bibliography acknowledgement acknowledgment edition link"""

GENERIC_NOUNS = word_set(f"{_SORTS} {_QUANTITIES} {_TIMES_AND_PLACES} {_UNITS} {_DISCOURSE} {_DOCUMENT_PARTS}").union(
    _AREAS
)
# "A species of frog" is a frog, so these make no term with the noun that follows "of".
TRANSPARENT_NOUNS = word_set(f"{_SORTS} {_QUANTITIES} species subspecies genus family class group breed style genre")
