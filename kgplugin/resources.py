"""Where the queries and ontologies that ship with the package are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; in a checkout they stand beside it.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

QUERIES = _ROOT / "sparql"
ONTOLOGIES = _ROOT / "ontologies"
