"""Web pages, without their navigation, scripts and footers."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from kgplugin.documents.assembly import Content
from kgplugin.documents.limits import TAGS, Unreadable, check_limit
from kgplugin.documents.model import Chunk, ChunkKind
from kgplugin.documents.text import read_text

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_LISTS = {"ul", "ol"}
_BLOCKS = {
    *_HEADINGS, *_LISTS, "address", "article", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl",
    "dt", "figcaption", "figure", "form", "header", "hr", "li", "main", "p", "pre", "section", "summary", "table",
    "td", "th", "tr",
}  # fmt: skip
_NOT_PROSE = {
    "annotation", "aside", "audio", "button", "canvas", "del", "dialog", "footer", "head", "iframe", "label", "menu",
    "nav", "noscript", "object", "pre", "rt", "s", "script", "select", "style", "svg", "template", "textarea", "title",
    "video",
}  # fmt: skip
_FURNITURE_ROLES = {"banner", "complementary", "contentinfo", "dialog", "menu", "menubar", "navigation", "search"}
_FURNITURE_NAME = re.compile(
    r"((site|page|main|top|global|mw)[-_]?)?(nav|navbar|navbox|navigation|menu|footer|sidebar|breadcrumbs?|toc"
    r"|cookie[-_]?(banner|notice|consent|bar)|skip[-_]link|headerlink|editsection|reference|references|reflist|sr-only)"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_COPYRIGHT = re.compile(r"©|copyright (\(c\)|\d{4})|all rights reserved", re.IGNORECASE)
_MAIN = "//*[self::main or @role='main'][not(@hidden or ancestor::main or ancestor::*[@role='main'])]"


def read_html(path: Path) -> Content:
    page = parse_html(read_text(path, is_html=True))
    chunks = [chunk for main in page.xpath(_MAIN) or [page] for chunk in html_chunks(main)]
    while chunks and chunks[-1].kind != "heading" and len(chunks[-1].text) < 300 and _COPYRIGHT.search(chunks[-1].text):
        chunks.pop()  # a footer that is not marked as one
    return Content(chunks, "" if page.find(".//h1") is not None else page.findtext(".//title") or "")


def parse_html(text: str) -> etree._Element:
    """The HTML parser knows no entities but HTML's own, so it never reads another file."""
    check_limit(text.count("<"), TAGS, "tags")
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    page = etree.fromstring(text.encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals():  # the parser has dropped the rest of the page
        raise Unreadable("over the limit of 255 nested elements or of 10 MB in one text or attribute. Simplify it.")
    return etree.Element("html") if page is None else page


def html_chunks(root: etree._Element) -> Iterator[Chunk]:
    gathered = _Gathered()
    walk = etree.iterwalk(root, events=("start", "end"))
    left_out = None
    for event, element in walk:
        if element.tag in _BLOCKS:
            yield from gathered.take()
        if event == "start" and element is not root and _is_furniture(element):
            left_out = element
            walk.skip_subtree()
        elif event == "start":
            yield from gathered.enter(element)
        else:
            if element is not left_out:
                gathered.leave(element)
            if element is not root:
                gathered.add(element.tail)
    yield from gathered.take()


def _is_furniture(element: etree._Element) -> bool:
    if element.tag in _NOT_PROSE:
        return True
    if element.tag == "header":
        return next(element.iterancestors("article", "main", "section"), None) is None and not element.xpath("h1")
    if element.tag == "sup" and element.find("a") is not None:  # a footnote's mark
        return True
    if not element.attrib or element.tag in ("html", "body", "article", *_HEADINGS):
        return False
    names = element.get("class", "").split()
    if element.tag != "section":  # whose id is made from its heading
        names.append(element.get("id", ""))
    return (
        element.get("hidden") is not None
        or element.get("role") in _FURNITURE_ROLES
        or bool(_HIDDEN.search(element.get("style", "")))
        or any(_FURNITURE_NAME.fullmatch(name.lower()) for name in names)
    )


class _Gathered:
    """The text since the last block began or ended, and the elements that are open around it."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._open: list[etree._Element] = []
        self._links: list[str] = []  # the targets of the links among them
        self._is_navigation = True

    def enter(self, element: etree._Element) -> Iterator[Chunk]:
        if element.tag == "br":
            if self._parts[-1:] == ["\n"]:  # two breaks in a row part paragraphs
                yield from self.take()
            self._parts.append("\n")
        if element.tag in _BLOCKS:
            self._open.append(element)
        elif element.tag == "a":
            self._links.append(element.get("href", ""))
        self.add(element.text)

    def leave(self, element: etree._Element) -> None:
        if element.tag in _BLOCKS:
            self._open.pop()
        elif element.tag == "a":
            self._links.pop()

    def add(self, text: str | None) -> None:
        if not text or (text.isspace() and self._parts[-1:] == ["\n"]):
            return
        self._parts.append(" " if text.isspace() else text)
        if self._is_navigation and any(map(str.isalpha, text)):
            self._is_navigation = self._leads_elsewhere()

    def _leads_elsewhere(self) -> bool:
        """Links alone are a menu or a table of contents, except in a list that is part of the content."""
        if not (self._links and self._links[-1]):
            return False
        tags = {element.tag for element in self._open}
        in_content = tags & {"main", "article"} or (self._open and self._open[0].get("role") == "main")
        return self._links[-1].startswith("#") or not ("li" in tags and (in_content or self._list_is_introduced()))

    def _list_is_introduced(self) -> bool:
        above = next((element.getprevious() for element in self._open if element.tag in _LISTS), None)
        return above is not None and above.tag == "p" and "".join(above.itertext()).rstrip().endswith(":")

    def take(self) -> Iterator[Chunk]:
        if text := "".join(self._parts).strip():
            kind, depth = self._role()
            if kind == "heading" or not self._is_navigation:
                yield Chunk(text, kind, depth)
        self._parts, self._is_navigation = [], True

    def _role(self) -> tuple[ChunkKind, int]:
        tags = [element.tag for element in self._open]
        if level := next((_HEADINGS[tag] for tag in tags[-1:] if tag in _HEADINGS), 0):
            return "heading", level
        return ("item", max(1, sum(tag in _LISTS for tag in tags))) if "li" in tags else ("paragraph", 0)
