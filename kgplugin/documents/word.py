"""DOCX: headings and list depth from a paragraph's own settings or from its style."""

import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml import etree

from kgplugin.documents.assembly import Content
from kgplugin.documents.lines import BULLET, Nesting
from kgplugin.documents.model import Chunk
from kgplugin.documents.office import office_file

_PARAGRAPH, _TEXT, _VALUE = qn("w:p"), qn("w:t"), qn("w:val")
_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # a text box, over again
_NOTE_MARKS = qn("w:footnoteReference"), qn("w:endnoteReference")
_HEADING_STYLE = re.compile(r"heading (\d)|title")
_LIST_STYLE = re.compile(r"list(?: bullet| number)?(?: (\d))?")
_NOT_PROSE_STYLE = re.compile(r"(toc|contents|index) (\d+|heading)|table of figures|bibliography.*|source code")
_BODY_LEVEL = 10


class _Format(NamedTuple):
    heading: int = 0
    is_item: bool = False
    depth: int = 1
    indent: int = 0  # in twentieths of a point
    is_prose: bool = True


def read_word(path: Path) -> Content:
    with office_file(path, "DOCX") as file:
        document = docx.Document(file)
        formats = _style_formats(document.styles.element)
        _place_notes(document, formats)
        return Content(list(_chunks(document.element.body, formats)))


def _place_notes(document: Document, styles: dict[str, _Format]) -> None:
    """Moves footnotes and endnotes to the end of the section that cites them, where they break up no list."""
    notes = {}
    for relation in document.part.rels.values():
        if relation.reltype in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES):
            for note in parse_xml(relation.target_part.blob):
                notes[f"{note.tag}Reference", note.get(qn("w:id"))] = note
    if not notes:
        return
    body = document.element.body
    _drop_unseen(body)  # with the marks of deleted notes
    cited: deque[etree._Element] = deque()
    for block in list(body):
        if _format(block, styles).heading:
            while cited:
                block.addprevious(cited.popleft())
        marks = ((mark.tag, mark.get(qn("w:id"))) for mark in block.iter(*_NOTE_MARKS))
        cited += [notes.pop(mark) for mark in marks if mark in notes]
    body.extend(cited)


def _drop_unseen(root: etree._Element) -> None:
    etree.strip_elements(root, _FALLBACK, qn("w:del"), qn("w:moveFrom"), qn("w:tabs"))
    for hidden in root.xpath(".//w:r[w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]]"):
        hidden.clear()


def _chunks(body: etree._Element, styles: dict[str, _Format]) -> Iterator[Chunk]:
    _drop_unseen(body)
    nesting = Nesting()
    for paragraph in list(body.iter(_PARAGRAPH)):
        etree.strip_elements(paragraph, qn("w:txbxContent"))  # its paragraphs come next, on their own
        parts = paragraph.iter(_TEXT, *_CHARACTERS)
        text = "".join((part.text or "") if part.tag == _TEXT else _CHARACTERS[part.tag] for part in parts)
        form = _format(paragraph, styles)
        if not (form.is_prose and (words := text.lstrip())):
            continue
        if form.heading:
            yield Chunk(words, "heading", form.heading)
        elif form.is_item:
            yield Chunk(words, "item", form.depth)
        elif bullet := BULLET.match(words):  # typed, and indented by the ruler or by tabs
            yield Chunk(words[bullet.end() :], "item", nesting.depth(form.indent + 180 * (len(text) - len(words))))
        else:
            nesting.end_list()
            yield Chunk(words)


def _format(paragraph: etree._Element, styles: dict[str, _Format]) -> _Format:
    settings = paragraph.find(qn("w:pPr"))
    return _apply(settings, styles.get(_setting(settings, "pStyle"), _Format()))


def _style_formats(styles: etree._Element) -> dict[str, _Format]:
    defined = {style.get(qn("w:styleId")): style for style in styles.iter(qn("w:style"))}
    formats: dict[str, _Format] = {}

    def resolve(identifier: str) -> _Format:
        if identifier in defined and identifier not in formats:
            formats[identifier] = _Format()  # ends a cycle of styles
            style = defined[identifier]
            inherited = _apply(style.find(qn("w:pPr")), resolve(_setting(style, "basedOn")))
            formats[identifier] = _by_name(_setting(style, "name").lower(), inherited)
        return formats.get(identifier, _Format())

    for identifier, style in defined.items():
        if style.get(qn("w:type")) == "paragraph":
            resolve(identifier)
    return formats


def _by_name(name: str, form: _Format) -> _Format:
    """Word keeps the English names of its own styles in every language."""
    if heading := _HEADING_STYLE.fullmatch(name):
        return form._replace(heading=int(heading[1] or 1))
    if (item := _LIST_STYLE.fullmatch(name)) and name != "list":
        return form._replace(is_item=True, depth=int(item[1] or 1))
    return form._replace(is_prose=False) if _NOT_PROSE_STYLE.fullmatch(name) else form


def _apply(settings: etree._Element | None, form: _Format) -> _Format:
    if settings is None:
        return form
    if level := _setting(settings, "outlineLvl"):
        form = form._replace(heading=(int(level) + 1) % _BODY_LEVEL)
    if (numbering := settings.find(qn("w:numPr"))) is not None:
        depth = int(_setting(numbering, "ilvl") or 0) + 1
        form = form._replace(is_item=_setting(numbering, "numId") != "0", depth=depth if depth > 1 else form.depth)
    if (indent := _setting(settings, "ind", qn("w:left")) or _setting(settings, "ind", qn("w:start"))).isdecimal():
        form = form._replace(indent=int(indent))
    return form


def _setting(parent: etree._Element | None, name: str, attribute: str = _VALUE) -> str:
    child = None if parent is None else next(parent.iterchildren(qn(f"w:{name}")), None)
    return "" if child is None else str(child.get(attribute, ""))
