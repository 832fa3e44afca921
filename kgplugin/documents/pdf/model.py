"""What PDFium finds on a page."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(slots=True)
class Line:
    text: str
    page: int
    left: float
    right: float
    baseline: float  # grows upwards
    size: float
    face: str  # "bold", "typewriter" or ""


class Page(NamedTuple):
    lines: list[Line]
    bottom: float
    top: float
    is_picture: bool
