"""Parsing a date or a quantity by what its property implies."""

import re

from acqad.arabic.dates import parse_date_parts
from acqad.arabic.normalize import fold_text
from acqad.kg.model import Cell, PropertySpec
from acqad.kg.parsing.dates import format_iso_date
from acqad.kg.parsing.values import Reading, read_cell_value
from acqad.kg.parsing.values.agreement import find_common_rounding
from acqad.kg.parsing.values.qualifiers import DOUBT, PARENTHETICAL, RESTRICTION
from acqad.kg.parsing.wikitext.locale_names import find_country_name

_COMPUTED_VALUES = frozenset(("auto", "تلقائي", "آلي"))
"""These tell a template to compute the figure."""
_UNSQUARED_UNIT = re.compile(r"(?<![ء-يa-z])(?:كم|كلم|كيلومتر|km)$")
_FIRST_EDITION = r"\(?(?:(?:ال)?طبعة (?:ال)?[أا]ولى|النسخة الأصلية|الأصل(?!\w)|(?<!\w)ط\.? ?1(?!\d))\)?[:،]?"
_OPEN_END = r"(?: ?[-–—] ?| (?=حتى|[إا]لى))(?:حتى |[إا]لى )?(?:ال[آأا]ن|اليوم|الحاضر|مستمرة?|[Pp]resent)$"
_AGE_TEMPLATE = r"\([^()]*\{\{(?:(?:ال)?عمر|Age)\}\}[^()]*\)"
_REDUNDANT_WORDS = {
    property_id: re.compile(pattern)
    for property_id, pattern in {
        "P569": rf"^(?:وُ?لدت?|(?:من )?مواليد) |{_AGE_TEMPLATE}",
        "P570": rf"^تُ?وفيت? |{_AGE_TEMPLATE}",
        "P577": rf"^(?:صدرت?|نُ?شرت?)(?: (?:لأول|أول) مرة)? |{_FIRST_EDITION}|{_OPEN_END}",
        "P580": _OPEN_END,
        "P571": r"^(?:تأسست?|أُ?سست?|أُ?نشئت?|بُ?نيت?|(?:اكتمل|انتهت [أا]عمال) البناء) "
        rf"|\((?:باسم|تحت اسم) [^()\d]+\)| على يد [^()\d]+$|{_OPEN_END}",
        "P1619": "^(?:افتتحت?|تم الافتتاح|تم افتتاحها?) ",
        "P1104": rf" من (?:القطع|الحجم) ال\w+| \(غلاف \w+\)|{_FIRST_EDITION}",
        "P1113": r"\((?:قائمة )?الحلقات\)",
    }.items()
}
_HEIGHT, _RELEASE_DATE, _RUNNING_TIME = "P2048", "P577", "P2047"
_LIFE_DATES = ("P569", "P570")
_UNCERTAIN_RELEASE = re.compile(rf"{DOUBT.pattern}|{RESTRICTION.pattern}|\(ه|اعاده|طبعه|ترجم|نسخه")
_ORBITAL_ELEMENTS = ("P2233", "P2146")
"""The semi-major axis and the orbital period, which drift, so that catalogues of two epochs differ slightly."""
_COUNTED_NOUN = re.compile(
    r"(?<![ء-ي])(?:ال)?(?:(حلق[ها])|(موسم|مواسم)|(صفح[ها])|(مجلد)|(كلي[ها])|(طابق|طوابق)|(طالب|طلاب|طلبه)|(استاذ|اساتذ)"
    r"|(موظف)|(دوله|دول)|(رياضي)|(نسم[ها]|سكان))"
)
"""Each group is one thing that a row may count. It matches folded text."""


def read_property_value(spec: PropertySpec, cells: tuple[Cell, ...], unit: str | None) -> Reading:
    """Parse `cells` as a value of `spec`. `unit` is that of a bare number."""
    cells = tuple(Cell(_normalize_text(spec, cell, unit), cell.links) for cell in cells)
    reading = read_cell_value(spec.kind, cells, unit)
    if reading.reason == "several_values" and spec.id in _ORBITAL_ELEMENTS:
        return _read_orbital_element(spec, cells, unit) or reading
    if reading.reason in ("several_values", "qualified") and spec.id == _RELEASE_DATE and len(cells) > 1:
        return _read_release_year(cells) or reading
    if reading.value and spec.kind == "count" and _counts_other_noun(spec, cells[0].text):
        return Reading(reason="wrong_unit")
    if spec.id in _LIFE_DATES and len(cells) == 1 and not cells[0].links and re.fullmatch(r"\d\d?", cells[0].text):
        return Reading(reason="age")
    if reading.value and spec.id == _RUNNING_TIME and re.match(r"\d[.,][0-5]\d ?(?:س|h)", cells[0].text):
        # 1.45 hours is also written for 1 hour and 45 minutes.
        return Reading(reason="ambiguous")
    return reading


def _normalize_text(spec: PropertySpec, cell: Cell, unit: str | None) -> str:
    """Return the text as the value parsers expect it: 1998 for صدر عام 1998 (الطبعة الأولى), and كم² for كم."""
    text = cell.text
    if text in _COMPUTED_VALUES:
        return ""
    if spec.kind in ("area", "density"):
        return _UNSQUARED_UNIT.sub("كم²", text)
    if spec.id == _HEIGHT and unit == spec.unit == "سم" and re.fullmatch(r"[12][.,]\d\d?", text):
        return f"{text} م"
    if spec.id == _RELEASE_DATE and cell.links and find_country_name(cell.links[0].title):
        text = text.removeprefix(cell.links[0].text).removeprefix(":")
    return pattern.sub("", text).strip() if (pattern := _REDUNDANT_WORDS.get(spec.id)) else text


def _counts_other_noun(spec: PropertySpec, text: str) -> bool:
    """Whether `text` counts another thing than the label of `spec` names: 3 مواسم as عدد الحلقات."""
    if not (written := _COUNTED_NOUN.search(fold_text(PARENTHETICAL.sub("", text)))):
        return False
    expected_groups = {match.lastindex for match in _COUNTED_NOUN.finditer(fold_text(spec.label))}
    return bool(expected_groups) and written.lastindex not in expected_groups


def _read_orbital_element(spec: PropertySpec, cells: tuple[Cell, ...], unit: str | None) -> Reading | None:
    """Parse several figures as the digits on which they agree."""
    figures = (figure for cell in cells for figure in re.split("، و?", cell.text))
    values = [read_cell_value(spec.kind, (Cell(figure),), unit).value for figure in figures]
    value = None if None in values else find_common_rounding(spec.kind, list(filter(None, values)))
    return Reading(value) if value else None


def _read_release_year(cells: tuple[Cell, ...]) -> Reading | None:
    """Parse a list of releases, each with its festival or country in brackets, as the year that they share."""
    if any(_UNCERTAIN_RELEASE.search(fold_text(cell.text)) for cell in cells):
        return None
    dates = [read_cell_value("date", (Cell(PARENTHETICAL.sub("", cell.text), cell.links),)).value for cell in cells]
    years = {parse_date_parts(date)[0] for date in dates if date}
    return Reading(format_iso_date(*years)) if all(dates) and len(years) == 1 else None
