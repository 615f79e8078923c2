"""Parsing the date of an infobox value, and the date at which a quantity was measured.

Beside its date, a value may hold only an age, a weekday, a place, or the same date in another calendar.
"""

import re
from collections.abc import Set
from typing import Literal

from acqad.arabic.dates import DateError, is_hijri, is_month_name, parse_date_parts, read_date
from acqad.arabic.normalize import fold_text
from acqad.kg.parsing.dates import are_dates_overlapping, is_same_year_in_hijri
from acqad.kg.parsing.values.qualifiers import (
    ALTERNATIVE,
    BOUND,
    DOUBT,
    MAX_VALUE_LENGTH,
    PARENTHETICAL,
    RANGE,
    RESTRICTION,
    Reading,
    create_reading,
    strip_hedges,
)
lazy from acqad.kg.parsing.wikitext.locale_names import is_known_place

ERA = re.compile(
    r"(?:ق ?\.? ?)?[مه]\.?|ب\. ?م\.?|(?:بال|بالتقويم ال|تقويم )?(?:هجري|ميلادي)[اه]?"
    r"|(?:قبل |بعد |ل)(?:ا?ل)(?:هجره|ميلاد)"
    r"|a\.?[hd]\.?|b?\.?c\.?e\.?|b\.?c\.?"
)
_YEARS = r" ?(?:سنه|سنوات|عاما?|اعوام|years?(?: ago)?)"
_AGE_NUMBER = r"\d{1,3}(?: ?[-–] ?\d{1,3})?"
_LABELLED_AGE = (
    rf"(?:(?:العمر|السن):? ?|(?:عن |ب)?عمر (?:ناهز |يناهز )?|aged? ){_AGE_NUMBER}(?:{_YEARS})?"
    rf"|(?:منذ|قبل) (?:\d{{1,4}}{_YEARS}|سنه|سنتين|عام|عامين)"
)
_AGE = re.compile(rf"{_LABELLED_AGE}|(?:عن )?{_AGE_NUMBER}{_YEARS}")
_TRAILING_AGE = re.compile(rf"[؛;،]? (?:{_LABELLED_AGE})\.?$")
_WEEKDAY = re.compile("(?:يوم )?ال(?:سبت|احد|اثنين|ثلاثاء|اربعاء|خميس|جمعه)")
_TRAILING_PLACE = re.compile(r"(.*\d{3}(?: ?م)?)(?: ?[،,]| [-–]| في)? (\D+)")
_PLACE_SEPARATOR = re.compile(r" ?[،,] ?| [-–] |(?:^| )(?:في|من|عن) ")
_DATE_NOTE_PREFIX = re.compile(
    r"(?:(?:حسب|بحسب|وفق|وفقا|طبقا|في|اعتبارا من|ل?(?:ال)?(?:احصاء|احصاييات|احصاءات|احصاييه|تعداد|تقدير|تقديرات|سكان)"
    r"|تقديري|ل?عام|ل?سنه|census|estimate|est\.|as of)(?![ء-ي]):? ?)*"
)
_DATE_NOTE_SUFFIX = re.compile(r"،? (?:census|estimate|est\.|تقدير|احصاء|تعداد)$")
_YEAR = re.compile(r"(?<![\d.,])(?:1[89]|20)\d\d(?![.,]?\d)")


def read_dates(lines: list[str], link_texts: Set[str] = frozenset()) -> Reading:
    """Parse the one date of folded `lines`. `link_texts` are the folded texts of their links, which may name places."""
    joined: list[str] = []
    for line in lines:
        if joined and not re.search(r"\d", line):
            joined[-1] += "" if _is_place(line, link_texts) else f" ({line.strip('()')})"
        else:
            joined.append(line)
    readings = [_read_date_line(line, link_texts) for line in joined]
    readings = [reading for reading in readings if reading.reason not in ("age", "hijri_only")] or readings
    return readings[0] if len(set(readings)) == 1 else Reading(reason="several_values")


def _read_date_line(line: str, link_texts: Set[str]) -> Reading:
    if _AGE.fullmatch(line.strip("() ")):
        return Reading(reason="age")
    line = PARENTHETICAL.sub(_unwrap_date_part, line)
    if ALTERNATIVE.search(line):
        return Reading(reason="several_values")
    text, is_approximate = strip_hedges(_TRAILING_AGE.sub("", " ".join(PARENTHETICAL.sub(" ", line).split())))
    if (match := _TRAILING_PLACE.fullmatch(text)) and _is_place(match[2], link_texts):
        text = match[1]
    if text[:4].isdecimal() and is_month_name(text[5:]):
        text = f"{text[5:]} {text[:4]}"
    equivalents = []
    for written_note in PARENTHETICAL.findall(line):
        note, is_hedged = strip_hedges(written_note)
        is_approximate |= is_hedged
        if not note or _AGE.fullmatch(note) or _WEEKDAY.fullmatch(note) or _is_place(note):
            continue
        try:
            equivalents.append(read_date(note))
        except DateError as error:
            if str(error) != "hijri_only":
                return Reading(reason="qualified")
            if not text:
                return Reading(reason="hijri_only")
    try:
        dates = read_date(text)
    except DateError as error:
        # The Gregorian date may be the one in brackets.
        if not equivalents or (text and str(error) != "hijri_only"):
            return Reading(reason=_explain_failure(text, str(error)))
        dates = equivalents.pop()
    for equivalent in equivalents:
        if not (dates := _combine_equivalents(dates, equivalent)):
            return Reading(reason="several_values")
    return create_reading(dates, is_approximate)


def _unwrap_date_part(note: re.Match[str]) -> str:
    """Remove the brackets around an era or a month name, which belong to the date, and drop a footnote mark."""
    content = note[1].strip()
    if note[0].startswith("[") and re.fullmatch(r"\d\d?", content):
        return " "
    return f" {content} " if ERA.fullmatch(content) or is_month_name(content) else note[0]


def _combine_equivalents(dates: tuple[str, ...], equivalents: tuple[str, ...]) -> tuple[str, ...]:
    """Return the Gregorian readings that a date and its bracketed equivalent share: 1931 for 1350 (1931)."""
    year, other_year = parse_date_parts(dates[0])[0], parse_date_parts(equivalents[0])[0]
    if is_same_year_in_hijri(hijri_year=year, gregorian_year=other_year):
        return equivalents
    is_age = 0 < other_year < 120 and year > 1000 and len(equivalents[0]) == len("0000")
    if is_age or is_same_year_in_hijri(hijri_year=other_year, gregorian_year=year):
        return dates
    return tuple(date for date in dates if any(are_dates_overlapping(date, other) for other in equivalents))


def _is_place(text: str, link_texts: Set[str] = frozenset()) -> bool:
    """Whether `text` is an address that ends with a known place or a link."""
    if re.search(r"\d", text) or any(pattern.search(text) for pattern in (DOUBT, RESTRICTION, BOUND)):
        return False
    parts = [part for part in _PLACE_SEPARATOR.split(text.strip(" .")) if part]
    if not parts or any(ERA.fullmatch(part) or re.search("هجر[يه]|تقويم", part) for part in parts):
        return False
    return parts[-1] in link_texts or is_known_place(parts[-1])


def _explain_failure(text: str, reason: str) -> str:
    """Return the most specific reason code for a `text` that `read_date` refused with `reason`."""
    if reason != "not_a_date":
        is_range = RANGE.search(text) and not re.search("[-/.].*[-/.]", text) and not is_hijri(text)
        return "range" if is_range else reason
    if re.search("القرن|الالفيه|عقد|ينيات|ينات|century", text):
        return "approximate"
    return "bound" if BOUND.search(text) else "range" if RANGE.search(text) else reason


def find_year_mentions(prose: str, year: int) -> set[Literal["exact", "approximate", "Hijri"]]:
    """Find the ways in which `prose` states `year`."""
    text = fold_text(prose)
    mentions: set[Literal["exact", "approximate", "Hijri"]] = set()
    for match in re.finditer(rf"(?<![\d.,]){year}(?![.,]?\d)", text):
        before = re.sub("(?:عام|سنه) $", "", text[: match.start()]).rstrip().rpartition(" ")[2]
        after = text[match.end() :].removeprefix("م").lstrip()
        if re.match("(?:ه|هجري[اه]?|للهجره)(?![ء-ي])", after):
            mentions.add("Hijri")
        elif strip_hedges(before)[1] or before == "او" or re.match(r"تقريبا|او \d|[?؟]", after):
            mentions.add("approximate")
        else:
            mentions.add("exact")
    return mentions


def read_as_of(text: str) -> str | None:
    """Find the date in a row that dates a quantity, which may also name its source: 2006, or إحصاء الوزارة 2017."""
    text = fold_text(text).strip("()")
    years = _YEAR.findall(text)
    return parse_date_note(text) or (years[0] if len(years) == 1 else None) if len(text) <= MAX_VALUE_LENGTH else None


def parse_date_note(text: str) -> str | None:
    """Parse a folded `text` that states only when a quantity was measured: إحصاء 2017."""
    if not any(map(str.isdecimal, text)):
        return None
    prefix = _DATE_NOTE_PREFIX.match(text)
    try:
        dates = read_date(_DATE_NOTE_SUFFIX.sub("", text[prefix.end() if prefix else 0 :]))
    except DateError:
        return None
    return dates[0][: None if len(dates) == 1 else 4] if _YEAR.match(dates[0]) else None


def is_undated_note(text: str) -> bool:
    """Whether a folded `text` names a census or an estimate with no Gregorian date: تقدير, or إحصاء 1425 هـ."""
    prefix = _DATE_NOTE_PREFIX.match(text)
    remainder = text[prefix.end() if prefix else 0 :]
    return not remainder or bool(re.fullmatch(r"\d{4} ?ه\.?", remainder))
