"""Splitting an infobox row into the names or texts that it lists."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from acqad.arabic.normalize import fold_text
from acqad.kg.model import COUNTRY, Cell, Link, PropertySpec
from acqad.kg.parsing.free_text import is_nisba, is_sentence, mark_conjunctions
from acqad.kg.parsing.markup import is_list_label
from acqad.kg.parsing.name_items import (
    LINK_MASK,
    ORGANIZATION_NOUN,
    ListItem,
    find_markup_reason,
    has_conjunction_prefix,
    is_entity_link,
    is_region_name,
    parse_item,
)
from acqad.kg.parsing.names import has_arabic
from acqad.kg.parsing.notes import FORMER, check_notes, is_property_note, is_remark
from acqad.kg.parsing.values import read_plain_value
from acqad.kg.parsing.values.qualifiers import DOUBT, MAX_VALUE_LENGTH, PARENTHETICAL, mask_parentheticals, split_spans
from acqad.kg.parsing.wikitext.locale_names import find_country_name, is_known_place

_LIST_SEPARATOR = re.compile(
    r"[،,؛;·•|](?! ?(?:Jr|Sr|Inc|Ltd|LLC)\b)(?: ?و(?= |\0))?| [-–—/] (?!\d)|(?<=\0) ?[/*-] ?(?=\0)| و(?= |\0)"
    r"| and (?=\0)"
)
_TEXT_SEPARATOR = re.compile(r"[،؛] (?:و(?=[ (\dA-Za-z]))?")
_TEXT_LIST_SEPARATOR = re.compile(
    rf"{_TEXT_SEPARATOR.pattern}|, (?!(?:Jr|Sr|Inc|Ltd|LLC)\b)(?=[A-Zء-ي])"
    r"|(?<=[^\d\s])(?<!\dم)(?<!\d م)(?: [–—]| ?/) (?=\D)"
)
_FULL_STOP = re.compile(r"(?<=[ء-ي]{3})\.$")
_GLOSS = re.compile(r"\(?بال\w+ية: ([^()]+)\)?")
_ORIGIN, _CAST, _AWARD = "P495", "P161", "P166"
_CONJOINED = re.compile("[ء-ي][ /-][ء-ي]")
_DASH = re.compile(" [-–—] ")
_AWARD_NOUN = re.compile("جايز|جوايز|وسام|ميدالي|قلاده|نيشان|نوط|زماله|درع|award|prize|medal|order")
_SITE_PROPERTIES = ("P403", "P885", "P610", "P115", "mainStadium")
"""Mouth, source, highest point and stadium. A country after such a value says where it lies."""
_CROSS_REFERENCE = re.compile("انظر|طالع|see")


def read_names(spec: PropertySpec, cells: tuple[Cell, ...]) -> list[ListItem]:
    """Parse every item of a row of names."""
    items = []
    for cell, label_reason in iterate_lines(spec, cells):
        items_of_line = split_items(spec, cell, _LIST_SEPARATOR, _are_separate_values)
        line = [part for item in items_of_line for part in _split_conjunction(spec, item)]
        if is_sentence(cell):
            # The commas of a sentence separate no names.
            line = [item for item in line if item.title] + [ListItem(cell.text, reason="sentence")]
        elif len(line) > 1:
            line = _resolve_companions(spec, cell, line)
        items += [ListItem(item.written, reason=label_reason) for item in line] if label_reason else line
    for index, item in enumerate(items[1:]):
        if item.reason in ("former", "qualified", "incomplete_list") and is_remark(item.written):
            items[index] = ListItem(items[index].written, reason=item.reason)
    return items


def _resolve_companions(spec: PropertySpec, cell: Cell, line: list[ListItem]) -> list[ListItem]:
    """Tell the items of `line` that are values from those that say where a value lies, or may spell it in Latin."""
    countries = [item for item in line if is_country(item)]
    others = [item for item in line if item not in countries]
    # In a list of countries, a link may lead to a territory that counts as one: هونغ كونغ.
    may_be_address = spec.id in (COUNTRY, _ORIGIN) and not (spec.many and cell.links)
    if may_be_address and len(countries) == 1 and _locates_in_country(spec, others):
        return countries
    if countries == line[-1:] and spec.id in _SITE_PROPERTIES:
        return others
    if countries == line[-1:] and spec.answer_type != "location":
        # In جامعة القاهرة، مصر the country is a location, not a second value.
        line = [*others, ListItem(line[-1].written, reason="unclear_place")]
    if spec.answer_type == "person" and len(line) == 2 and has_arabic(line[0].text) and _is_transliteration(line[1]):
        return [line[0], ListItem(line[1].written, reason="qualified")]
    if spec.id == _AWARD and _DASH.search(cell.text) and _is_award(line[0]):
        # After a dash may come the work that won the award.
        return [item if item.reason or _is_award(item) else ListItem(item.written, reason="qualified") for item in line]
    if spec.answer_type == "organization" and ORGANIZATION_NOUN.match(fold_text(line[0].text)):
        return [
            ListItem(item.written, reason="unclear_place") if _may_be_town(item) and index else item
            for index, item in enumerate(line)
        ]
    return line


def _locates_in_country(spec: PropertySpec, items: list[ListItem]) -> bool:
    """Whether `items`, which stand beside one country, are the rest of an address or names in another script."""
    if any(DOUBT.search(fold_text(item.written)) or "{{" in item.written for item in items):
        return False
    is_address = any(is_known_location(item.title or item.written) for item in items)
    return is_address or (not spec.many and not any(item.title or has_arabic(item.written) for item in items))


def _is_award(item: ListItem) -> bool:
    return bool(_AWARD_NOUN.search(fold_text(f"{item.title or ''} {item.text}")))


def _is_transliteration(item: ListItem) -> bool:
    return bool(item.text) and not (item.title or has_arabic(item.text))


def is_known_location(name: str) -> bool:
    return is_region_name(name) or is_known_place(fold_text(name))


def _may_be_town(item: ListItem) -> bool:
    """Whether `item` is a short Arabic name with no link, and no noun that makes it an organization."""
    is_short = bool(has_arabic(item.text)) and len(item.text.split()) <= 2
    return is_short and not item.title and not ORGANIZATION_NOUN.match(fold_text(item.text))


def read_texts(spec: PropertySpec, cells: tuple[Cell, ...]) -> list[ListItem]:
    """Parse every item of a row of codes or phrases: +213, Panthera leo."""
    separator = _TEXT_LIST_SEPARATOR if spec.many else _TEXT_SEPARATOR
    items = []
    for cell, label_reason in iterate_lines(spec, cells):
        if spec.many and is_sentence(cell) and has_arabic(cell.text):
            items.append(ListItem(cell.text, reason="sentence"))
            continue
        for start, end in split_spans(separator, mask_parentheticals(cell.text)):
            written = cell.text[start:end].strip()
            plain = gloss[1] if (gloss := _GLOSS.fullmatch(written)) else _FULL_STOP.sub("", written)
            text, notes = " ".join(PARENTHETICAL.sub(" ", plain).split()), PARENTHETICAL.findall(plain)
            note_reason = _check_label(spec, notes)
            if spec.many and note_reason:
                # One of several texts stays true if its note stays with it: 15 مليون دولار (2019).
                text, note_reason = plain, None
            reason = find_markup_reason(written) or read_plain_value("text", text).reason or label_reason
            items.append(ListItem(written, text, reason=reason or note_reason))
    return [item for item in items if item.reason != "empty"]


def _check_label(spec: PropertySpec, notes: list[str]) -> str | None:
    return "former" if FORMER.search(fold_text(" ".join(notes))) else check_notes(spec, notes)


def iterate_lines(spec: PropertySpec, cells: tuple[Cell, ...]) -> Iterator[tuple[Cell, str | None]]:
    """Yield each line, with the reason code of the label that it stands under (سابقًا:), if that refuses it."""
    label_reason = None
    for cell in _attach_note_lines(cells):
        label = re.match(r"([^:()]+):(?: |$)", cell.text) if spec.kind == "entity" else None
        if label and not any(":" in link.text for link in cell.links):
            is_harmless = is_list_label(label[1]) or is_property_note(spec, label[1])
            label_reason = None if is_harmless else _check_label(spec, [label[1]])
            label_reason = "sentence" if is_sentence(Cell(label[1])) else label_reason
            if text := cell.text[label.end() :]:
                # The link after انظر: leads to an article about the values.
                label_reason = "incomplete_list" if _CROSS_REFERENCE.match(fold_text(label[1])) else label_reason
                yield Cell(text, tuple(link for link in cell.links if link.text in text)), label_reason
            elif label_reason and cell == cells[-1]:
                yield cell, label_reason
        else:
            yield cell, label_reason


def _attach_note_lines(cells: tuple[Cell, ...]) -> list[Cell]:
    """Append each bracketed note that has a line of its own to the line before."""
    lines: list[Cell] = []
    for cell in cells:
        if lines and len(lines[-1].text) < MAX_VALUE_LENGTH and not PARENTHETICAL.sub("", cell.text).strip():
            lines[-1] = Cell(f"{lines[-1].text} {cell.text}", lines[-1].links + cell.links)
        else:
            lines.append(cell)
    return lines


def is_country(item: ListItem) -> bool:
    return bool(find_country_name(item.title or item.text))


def _find_word_start(text: str, word: str, start: int) -> int:
    """Return the first index of `word` in `text` from `start`, preferring one that follows no letter, or -1."""
    first_index = index = text.find(word, start)
    while index > 0 and text[index - 1].isalpha():
        index = text.find(word, index + 1)
    return index if index >= 0 else first_index


def _mask_links(spec: PropertySpec, cell: Cell) -> tuple[str, dict[int, Link]]:
    """Return the text of `cell` with its links to entities masked, and those links by their start index."""
    masked, index = cell.text, 0
    links: dict[int, Link] = {}
    for link in cell.links:
        if (start := _find_word_start(masked, link.text, index)) >= 0:
            index = start + len(link.text)
            if is_entity_link(spec, link):
                links[start] = link
                masked = masked[:start] + LINK_MASK * len(link.text) + masked[index:]
    return masked, links


def _are_separate_values(spec: PropertySpec, previous: Link, link: Link) -> bool:
    """Whether two adjacent links are two countries, or the full names of two actors."""
    if spec.id == _CAST:
        return " " in previous.text and " " in link.text
    return bool(find_country_name(link.title) and find_country_name(previous.title))


def split_items(
    spec: PropertySpec, cell: Cell, separator: re.Pattern[str], are_separate: Callable[[PropertySpec, Link, Link], bool]
) -> Iterator[ListItem]:
    """Split `cell` at each `separator`, and between two adjacent links if they `are_separate`."""
    if len(cell.text) > 10 * MAX_VALUE_LENGTH:
        yield ListItem(cell.text[:MAX_VALUE_LENGTH], reason="too_long")
        return
    # Links and notes are masked, so that the commas inside them separate nothing.
    masked, links = _mask_links(spec, cell)
    masked = mask_parentheticals(masked)
    for (previous_start, previous), (start, link) in pairwise(links.items()):
        gap = masked[previous_start + len(previous.text) : start]
        if gap and not gap.strip(" /-.") and are_separate(spec, previous, link):
            masked = masked[: start - len(gap)] + "،" * len(gap) + masked[start:]
        elif gap.endswith(" ") and has_conjunction_prefix(link):
            masked = f"{masked[: start - 1]}،{masked[start:]}"
    masked = mark_conjunctions(spec, masked)
    for start, end in split_spans(separator, masked):
        text, mask = cell.text[start:end], masked[start:end]
        item_links = [link for index, link in links.items() if start <= index < end and masked[index] == LINK_MASK]
        notes = [text[note.start(1) : note.end(1)] for note in PARENTHETICAL.finditer(mask)]
        if any(map(str.isalnum, text)) or re.search(r"\.\.\.|…|[?؟]", text):
            yield parse_item(spec, text.strip(), PARENTHETICAL.sub(" ", mask), item_links, notes)


def _split_conjunction(spec: PropertySpec, item: ListItem) -> list[ListItem]:
    """Split العربية والفرنسية, ليبيا وتشاد and مصري لبناني, but not البوسنة والهرسك or the party الحرية والتنمية."""
    if item.title or not _CONJOINED.search(item.text):
        return [item]
    words = item.text.split()
    are_nisbas = spec.to == ("country",) and all(is_nisba(fold_text(word)) for word in words)
    parts = words if are_nisbas else re.split(" و|(?<=[ء-ي])[-/](?=[ء-ي])", item.text)
    if len(parts) < 2 or find_country_name(item.text):
        return [item]
    are_countries = all(find_country_name(part) or is_nisba(fold_text(part)) for part in parts)
    are_languages = spec.answer_type == "other" and all(re.fullmatch(r"(?:اللغة )?ال\w+ية", part) for part in parts)
    return [replace(item, text=part) for part in parts] if are_countries or are_languages else [item]
