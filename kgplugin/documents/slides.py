"""PPTX: each slide's title, then its bullets, text boxes and tables, then the speaker's notes."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pptx
from lxml import etree
from pptx.oxml.ns import qn

from kgplugin.documents.assembly import Content
from kgplugin.documents.limits import PAGES, check_limit
from kgplugin.documents.lines import BULLET, Nesting
from kgplugin.documents.model import Chunk
from kgplugin.documents.office import office_file

_TITLES = ("title", "ctrTitle")
_BULLETED = ("body", "obj")
_FURNITURE = ("dt", "ftr", "hdr", "sldNum")
_BULLETS = tuple(map(qn, ("a:buChar", "a:buAutoNum", "a:buBlip")))
_TEXT, _BREAK = qn("a:t"), qn("a:br")


class _Shape(NamedTuple):
    element: etree._Element
    role: str  # the type of placeholder that it fills, if any


def read_slides(path: Path) -> Content:
    chunks = []
    with office_file(path, "PPTX") as file:
        slides = pptx.Presentation(file).slides
        check_limit(len(slides), PAGES, "slides")
        for number, slide in enumerate(slides, 1):
            found = [chunk for shape in _shapes(slide.element) for chunk in _chunks(shape)]
            if slide.has_notes_slide:
                notes = (shape for shape in _shapes(slide.notes_slide.element) if shape.role == "body")
                found += [Chunk(chunk.text) for shape in notes for chunk in _chunks(shape)]
            chunks += [chunk._replace(place=f"slide {number}") for chunk in found]
    return Content(chunks)


def _shapes(slide: etree._Element) -> list[_Shape]:
    shapes = []
    for element in slide.iter(qn("p:sp"), qn("a:tc")):
        placeholder = next(element.iter(qn("p:ph")), None)
        role = "" if placeholder is None else placeholder.get("type", "obj")
        if role not in _FURNITURE:
            shapes.append(_Shape(element, role))
    return sorted(shapes, key=lambda shape: (shape.role not in _TITLES, not shape.role))


def _chunks(shape: _Shape) -> Iterator[Chunk]:
    paragraphs = [(paragraph, _text(paragraph)) for paragraph in shape.element.iter(qn("a:p"))]
    if shape.role in _TITLES:
        yield Chunk(" ".join(text for _, text in paragraphs), "heading", 1)
        return
    nesting = Nesting()
    for paragraph, text in paragraphs:
        if not (words := text.lstrip()):
            continue
        settings = next(paragraph.iterchildren(qn("a:pPr")), etree.Element("none"))
        level = int(settings.get("lvl", 0))
        typed = BULLET.match(words)
        inherits_bullet = shape.role in _BULLETED and settings.find(qn("a:buNone")) is None
        if level or typed or inherits_bullet or any(child.tag in _BULLETS for child in settings):
            depth = nesting.depth(level * 100 + len(text) - len(words))  # a level outweighs typed spaces
            yield Chunk(words[typed.end() :] if typed else words, "item", depth)
        else:
            nesting.end_list()
            yield Chunk(words)


def _text(paragraph: etree._Element) -> str:
    return "".join((part.text or "") if part.tag == _TEXT else " " for part in paragraph.iter(_TEXT, _BREAK))
