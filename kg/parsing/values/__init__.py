"""Parsing an infobox value as a typed value, and formatting a typed value in Arabic."""

import re
from collections.abc import Sequence

from acqad.arabic.normalize import clean_text, fold_text
from acqad.kg.model import Cell, ValueType
from acqad.kg.parsing.values.dates import read_dates
from acqad.kg.parsing.values.formatting import convert_to_base_unit, format_decimal, format_value
from acqad.kg.parsing.values.qualifiers import MAX_VALUE_LENGTH, UNKNOWN, Reading
from acqad.kg.parsing.values.quantities import read_quantity
lazy from acqad.kg.parsing.markup import PageError
lazy from acqad.kg.parsing.wikitext import read_cells

__all__ = [
    "Reading",
    "convert_to_base_unit",
    "format_decimal",
    "format_value",
    "read_cell_value",
    "read_plain_value",
    "read_value",
]

_YEAR_PAGE_WITH_ERA = re.compile(r"\d+ (هـ|ق\.? ?م|ق هـ)")


def read_value(kind: ValueType, text: str, unit: str | None = None) -> Reading:
    """Parse `text`, which may hold wikitext. `unit` is that of a bare number; by default, the base unit of `kind`."""
    try:
        return read_cell_value(kind, read_cells(text), unit)
    except PageError as error:
        return Reading(reason=error.reason)


def read_plain_value(kind: ValueType, text: str, unit: str | None = None) -> Reading:
    """Parse a `text` that has no markup, and a line for each listed item."""
    return read_cell_value(kind, [Cell(line) for line in text.split("\n")], unit)


def read_cell_value(kind: ValueType, cells: Sequence[Cell], unit: str | None = None) -> Reading:
    """Parse the cells of one infobox row."""
    text = "\n".join(cell.text for cell in cells)
    if len(text) > MAX_VALUE_LENGTH:
        return Reading(reason="too_long")
    if "{{" in text:
        return Reading(reason="unknown_template")
    texts = map(_restore_linked_words, cells) if kind == "date" else (cell.text for cell in cells)
    lines = [line for line in map(fold_text, texts) if any(map(str.isalnum, line))]
    if not lines:
        return Reading(reason="empty")
    if UNKNOWN.match(lines[0]):
        return Reading(reason="unknown")
    if kind in ("text", "entity"):
        return Reading(clean_text(text))
    if kind == "date":
        return read_dates(lines, {fold_text(link.text) for cell in cells for link in cell.links})
    return read_quantity(kind, "\n".join(lines).replace("\n(", " ("), unit)


def _restore_linked_words(cell: Cell) -> str:
    """Return the text of `cell` with the words that only a link target has: [[1350 هـ|1350]], [[القرن 20|20]]."""
    text = cell.text
    for link in cell.links:
        if link.text.isdecimal() and (year_page := _YEAR_PAGE_WITH_ERA.fullmatch(link.title)):
            text = re.sub(rf"(?<!\d){link.text}(?!\d| ?\(?(?:ه|ق|لله))", f"{link.text} {year_page[1]}", text, count=1)
        elif link.text.isdecimal() and link.title.startswith(("عقد ", "القرن ")):
            text = text.replace(link.text, link.title, 1)
    return text
