"""What a file may hold, and the error for a file that cannot be read."""

from pathlib import Path

from kgplugin.errors import KgError

MEGABYTE = 1_000_000
FILE_BYTES = 500 * MEGABYTE  # PDF, DOCX and PPTX, whose bulk is pictures; also their unpacked size
TEXT_BYTES = 100 * MEGABYTE  # text of any format, after unpacking
MARKDOWN_BYTES = 10 * MEGABYTE  # its parser needs far more memory a byte
MARKDOWN_MARKS = 300_000
LINE_CHARACTERS = 10_000_000
COLUMNS = 20_000
LINES = 2_000_000
TAGS = 3_000_000
PAGES = 10_000
PDF_STREAM_BYTES = 20 * MEGABYTE  # the unpacked drawing commands of one page
PDF_MEMORY = 2_000 * MEGABYTE
PDF_SECONDS_A_MEGABYTE = 30  # of CPU time; every file has this much to begin with
PDF_MOST_SECONDS = 600
LIST_DEPTH = 20
SENTENCE_CHARACTERS = 20_000


class Unreadable(KgError):
    """`reason` leaves out the path, for a report that names the file in its own way."""

    def __init__(self, problem: str, path: Path | None = None, line: int = 0) -> None:
        self.reason = f"line {line}: {problem}" if line else problem
        super().__init__(f"{path}{',' if line else ':'} {self.reason}" if path else self.reason)


def check_limit(amount: int, limit: int, what: str, path: Path | None = None) -> None:
    if amount > limit:
        raise Unreadable(f"over the limit of {limit:,} {what}. Split it into smaller files.", path)
