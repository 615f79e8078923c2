"""Splitting the infobox rows that hold a date and a place together, such as الميلاد and الوفاة."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from acqad.arabic.normalize import fold_text
from acqad.kg.model import Cell, InfoboxRow, PropertySpec
from acqad.kg.parsing.addresses import read_place
from acqad.kg.parsing.name_items import is_entity_link
from acqad.kg.parsing.values.qualifiers import PARENTHETICAL


class _LifeEvent(NamedTuple):
    date_row: str
    date_property: str
    place_row: str
    place_property: str


_EVENTS = {
    **dict.fromkeys(
        ("الميلاد", "ميلاد", "الولاده", "ولاده", "المولد", "ولد", "ولدت", "born"),
        _LifeEvent("تاريخ الميلاد", "P569", "مكان الميلاد", "P19"),
    ),
    **dict.fromkeys(
        ("الوفاه", "وفاه", "توفي", "توفيت", "died"), _LifeEvent("تاريخ الوفاة", "P570", "مكان الوفاة", "P20")
    ),
}
_MAX_CELL_COUNT = 20
_PLACE_SPEC = PropertySpec(id="place", kind="entity", label="", answer_type="location")
_PLACE_THEN_DATE = re.compile(r"([^\d()]+)[،,] (\d.*)")
_DATE_THEN_PLACE = re.compile(r"(.*\d{3}(?: ?(?:م|هـ|ق\.م))?(?: \([^()]*\))*)(?:(?: ?[،,]| [-–]| في) |( ))(\D+)")


@lru_cache(maxsize=1 << 14)
def _find_event(row_name: str) -> _LifeEvent | None:
    return _EVENTS.get(fold_text(row_name))


def split_life_events(rows: Iterable[InfoboxRow]) -> Iterator[InfoboxRow]:
    """Yield `rows`, with each row of a birth or a death replaced by a row for its date and a row for its place."""
    for row in rows:
        if not (event := _find_event(row.name)) or len(row.cells) > _MAX_CELL_COUNT:
            yield row
            continue
        date_cells, place_cells = _partition_cells(row.cells)
        for name, property_id, cells in (
            (event.date_row, event.date_property, date_cells),
            (event.place_row, event.place_property, place_cells),
        ):
            if cells:
                yield InfoboxRow(name, tuple(cells), (property_id,) if property_id in row.wikidata_properties else ())


def _partition_cells(cells: tuple[Cell, ...]) -> tuple[list[Cell], list[Cell]]:
    """Return the cells of the date and those of the place. A cell that is neither goes to both, which refuses both."""
    date_cells: list[Cell] = []
    place_cells: list[Cell] = []
    for cell in chain.from_iterable(map(_split_date_and_place, cells)):
        is_linked = any(map(_is_place_link, (link.title for link in cell.links if is_entity_link(_PLACE_SPEC, link))))
        if not PARENTHETICAL.sub("", cell.text).strip():
            (place_cells if place_cells else date_cells).append(cell)
        elif re.search(r"\d|^القرن ", cell.text) and not (date_cells and is_linked):
            # Unlinked text before the date is the birth name.
            place_cells = [earlier for earlier in place_cells if earlier.links or date_cells]
            date_cells.append(cell)
        else:
            place_cells.append(cell)
            if not is_linked and not _is_place(cell):
                date_cells.append(cell)
    return date_cells, place_cells


def _is_place_link(title: str) -> bool:
    return not re.match(r"\d|تقويم|حوالي|القرن ", title)


def _is_place(cell: Cell) -> bool:
    return all(item.reason in (None, "disambiguation_link") for item in read_place(_PLACE_SPEC, (cell,)))


def _split_date_and_place(cell: Cell) -> tuple[Cell, ...]:
    """Return the date of `cell` and then its place, or `cell` alone if it does not hold both."""
    if match := _DATE_THEN_PLACE.fullmatch(cell.text):
        date_text, place_text, needs_link = match[1], match[3], bool(match[2])
    elif match := _PLACE_THEN_DATE.fullmatch(cell.text):
        date_text, place_text, needs_link = match[2], match[1], True
    else:
        return (cell,)
    place = Cell(place_text, tuple(link for link in cell.links if link.text in place_text))
    if not _is_place(place) or (needs_link and not place.links):
        return (cell,)
    return Cell(date_text, tuple(link for link in cell.links if link not in place.links)), place
