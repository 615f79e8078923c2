"""Finding the town in a row of places, whose lines may be addresses."""

import re
from itertools import dropwhile

from msgspec.structs import replace

from acqad.arabic.normalize import fold_text
from acqad.kg.model import Cell, Link, PropertySpec
from acqad.kg.parsing.list_parser import is_country, is_known_location, iterate_lines, read_names, split_items
from acqad.kg.parsing.name_items import ListItem, has_conjunction_prefix, is_region_name
from acqad.kg.parsing.values.qualifiers import DOUBT, MAX_VALUE_LENGTH
from acqad.kg.parsing.wikitext.locale_names import find_country_name, is_known_place

_SEPARATOR = re.compile(r"[،,]| [-–—_] | ?/ | في | (?:ب|التابعة? ل)(?=(?:محافظة|ولاية|مقاطعة|إقليم|منطقة) )")
_LAST_PART = re.compile(r"(?<=[ء-ي]) ?[-/_] ?([ء-ي ]+)$")
_LEADING_VERB = re.compile("^(?:وُ?لدت?|تُ?وفيت?|دُ?فنت?) في ")
_FLAG_TEMPLATE = re.compile(r"\{\{(?:علم|رمز علم|ملف علم|[Ff]lag)[^{}]*\}\}")
_STREET = re.compile(r"\d{1,3}\b|(?:شارع|جاده|نهج|زنقه|ص\. ?ب|مبني|الطابق|منزلها?|مستشفي|حي)(?![ء-ي])")
_CONTINENT = re.compile(
    "(?:(?:قاره|شمال|شرق|غرب|وسط) )?(?:افريقيا|اسيا|اوروبا)|امريكا (?:الشماليه|الجنوبيه)|الشرق الاوسط"
)
_AMMAN, _JORDAN = "عمان", "الاردن"


def names_place(cell: Cell) -> bool:
    """Whether `cell` has a link to an article or the name of a known place, as the text of a website has not."""
    if cell.links or re.match("(?:مدينة|قرية|بلدة|حي|شارع|جزيرة) ", cell.text):
        return True
    return any(map(is_known_location, map(str.strip, _SEPARATOR.split(cell.text))))


def read_place(spec: PropertySpec, cells: tuple[Cell, ...]) -> list[ListItem]:
    """Parse a row of places, in which a line may be an address: موديستو، كاليفورنيا gives موديستو."""
    places, countries = [], []
    # An address may hold countries and regions whatever class the property has.
    address_spec = replace(spec, to=(), answer_type="location")
    for cell, label_reason in iterate_lines(spec, _join_address_lines(cells)):
        if label_reason:
            places.append(ListItem(cell.text, reason=label_reason))
        elif re.search(r"(?:^| )(?:أو|وقيل|و) ", cell.text) or any(map(has_conjunction_prefix, cell.links[1:])):
            places += read_names(spec, (cell,))
        elif town := _select_town(cell, parts := _split_address(address_spec, cell)):
            places.append(town)
        else:
            countries += parts
    return places or countries


def _join_address_lines(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Join the lines of one address: a line that ends with a comma, or a town, and the division on the next line."""
    lines = list(cells[:1])
    for cell in cells[1:]:
        previous = lines[-1]
        is_continued = previous.text.endswith(("،", ",")) or (_starts_with_division(cell) and not _has_region(previous))
        if is_continued and len(previous.text) < MAX_VALUE_LENGTH and ":" not in previous.text + cell.text:
            lines[-1] = Cell(f"{previous.text}، {cell.text}", previous.links + cell.links)
        else:
            lines.append(cell)
    return tuple(lines)


def _starts_with_division(cell: Cell) -> bool:
    return is_region_name(cell.text) and not find_country_name(_SEPARATOR.split(cell.text)[0])


def _has_region(cell: Cell) -> bool:
    return any(is_region_name(part.strip()) for part in _SEPARATOR.split(cell.text))


def _split_address(spec: PropertySpec, cell: Cell) -> list[ListItem]:
    """Return the parts of the address in `cell`, without its flags, and without its street if a place follows."""
    text = _LEADING_VERB.sub("", cell.text)
    if (last := _LAST_PART.search(text)) and not cell.links and find_country_name(last[1]):
        text = f"{text[: last.start()]}، {last[1]}"
    parts = list(split_items(spec, Cell(text, cell.links), _SEPARATOR, _are_separate_parts))
    parts[1:] = [part for part in parts[1:] if not _is_flag_or_continent(part)]
    return list(dropwhile(_is_street, parts)) or parts


def _are_separate_parts(_: PropertySpec, previous: Link, link: Link) -> bool:
    has_preposition = link.text == f"ب{link.title}"
    return has_preposition or is_region_name(link.title) or bool(find_country_name(previous.title))


def _is_flag_or_continent(part: ListItem) -> bool:
    return bool(_FLAG_TEMPLATE.fullmatch(part.written) or _CONTINENT.fullmatch(fold_text(part.text)))


def _is_street(part: ListItem) -> bool:
    """Whether `part` is a street, a building or a quarter that has no link of its own."""
    if part.title or not _STREET.match(folded := fold_text(part.written)):
        return False
    # A distance is followed by the place that it is measured from.
    return not DOUBT.search(folded) and not re.search(r"\b(?:كم|كلم|كيلو\w*|ميلا?|اميال)\b", folded)


def _select_town(cell: Cell, parts: list[ListItem]) -> ListItem | None:
    """Return the most specific of the `parts` of the address in `cell`, or None if all of them are countries."""
    if len(parts) == 1:
        return None if is_country(parts[0]) else parts[0]
    if reason := next((part.reason for part in parts[1:] if part.reason not in (None, "disambiguation_link")), None):
        return ListItem(cell.text, reason=reason)
    names = [fold_text(part.title or part.text) for part in parts]
    if names[:1] == [_AMMAN] and _JORDAN in names:
        # Without its vowels, the city has the name of Oman.
        return parts[0]
    if not (towns := [part for part in parts if not is_country(part)]):
        return None
    if is_country(parts[0]) and len(set(names)) > 2:
        # The address may start with the country, or with a city that has its country's name.
        is_descending = len(towns) == len(parts) - 1 and all(is_region_name(name) for name in names[1:-1])
        return parts[-1] if is_descending else ListItem(cell.text, reason="unclear_place")
    return ListItem(cell.text, reason="several_values") if _has_several_towns(cell, parts, towns) else towns[0]


def _has_several_towns(cell: Cell, parts: list[ListItem], towns: list[ListItem]) -> bool:
    """Whether `parts` are two major cities, two towns around a slash, or two addresses that end with countries."""
    if len(towns) < 2:
        return False
    if len(parts) == 2 and "/" in cell.text and not any(is_region_name(town.title or town.text) for town in towns):
        return True
    major_cities = {name for town in towns if is_known_place(name := fold_text(town.title or town.text))}
    return len(major_cities) > 1 or (is_country(parts[-1]) and any(map(is_country, parts[: parts.index(towns[-1])])))
