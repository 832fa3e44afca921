"""Markdown, read as the web page that it stands for."""

import re
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

from kgplugin.documents.assembly import Content
from kgplugin.documents.html import html_chunks, parse_html
from kgplugin.documents.limits import LIST_DEPTH, MARKDOWN_BYTES, MARKDOWN_MARKS, Unreadable, check_limit
from kgplugin.documents.text import clean_characters, read_text

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(?=[\w-]+ ?[:=])(.*?)\n(\1|\.\.\.) *(\n|$)", re.DOTALL)
_TITLE = re.compile(r"^title ?[:=](.*)", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"\[\^\w{1,30}\]:?")
_NESTING = 2 * LIST_DEPTH + 10  # a list and its item are a level each


def read_markdown(path: Path) -> Content:
    text, title = clean_characters(read_text(path, limit=MARKDOWN_BYTES)), ""
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        title = named[1].strip(" \"'") if (named := _TITLE.search(front[2])) else ""
    check_limit(sum(map(text.count, "[*_`<\n")), MARKDOWN_MARKS, "lines and marks of Markdown")
    parser = _parser()
    tokens = parser.parse(_FOOTNOTE_MARK.sub("", text))
    if any(token.level >= _NESTING - 1 for token in tokens):  # the parser has dropped what lies deeper
        raise Unreadable(f"lists or quotations are nested deeper than the limit of {LIST_DEPTH} levels. Flatten them.")
    page = parser.renderer.render(tokens, parser.options, {})
    return Content(html_chunks(parse_html(f"<main>{page}</main>")), title)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"maxNesting": _NESTING}).enable(["table", "strikethrough"])
