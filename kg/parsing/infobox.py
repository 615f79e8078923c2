"""Mapping the rows of a page's infobox to the schema's properties."""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from acqad.arabic.normalize import fold_text, strip_diacritics
from acqad.arabic.units import find_unit
from acqad.kg.model import Cell, InfoboxRow, Page, PropertySpec, Schema
from acqad.kg.parsing.addresses import names_place, read_place
from acqad.kg.parsing.life_events import split_life_events
from acqad.kg.parsing.list_parser import read_names, read_texts
from acqad.kg.parsing.property_values import read_property_value
from acqad.kg.parsing.values import Reading, format_value, read_cell_value
from acqad.kg.parsing.values.agreement import are_values_consistent
from acqad.kg.parsing.values.dates import is_undated_note, parse_date_note, read_as_of
from acqad.kg.parsing.values.qualifiers import PARENTHETICAL
from acqad.kg.parsing.wikitext.names import get_template_classes, has_general_subject, normalize_infobox_name


class FieldValue(Struct, frozen=True, omit_defaults=True):
    value: str
    """A stored literal; for an entity, the title of the linked page or else the bare name."""
    text: str
    written: str
    linked: bool = False
    as_of: str | None = None
    start: str | None = None
    end: str | None = None


class Refusal(Struct, frozen=True, omit_defaults=True):
    written: str
    reason: str
    readings: tuple[str, ...] = ()
    as_of: str | None = None


class InfoboxField(Struct, frozen=True):
    spec: PropertySpec
    values: tuple[FieldValue, ...]
    """A property that is not `many` has at most one value that has not ended."""
    refused: tuple[Refusal, ...]
    former: tuple[FieldValue, ...] = ()
    """The values that have ended. Those of an office or a cumulative property are among `values`."""
    from_wikidata: bool = False
    """The rendered page filled the row from Wikidata, so it is not a second source."""


class InfoboxFields(Struct, frozen=True):
    fields: dict[str, InfoboxField]
    """By property id."""
    unknown: tuple[str, ...]
    """The rows that hold a value and that the schema has no property for."""


class _PropertyMatch(NamedTuple):
    spec: PropertySpec
    rank: int
    """The index of the row's name among those of `spec`."""
    is_auxiliary: bool


class ParsedRow(NamedTuple):
    row: InfoboxRow
    heading: str
    field: InfoboxField | None = None
    """None if the schema has no property for the row."""
    priority: tuple[bool, int] = (False, 0)
    """Whether its unit is imperial, and the rank of its name. Of the rows of one property, the least comes first."""


@lru_cache(maxsize=1 << 16)
def normalize_field_name(name: str) -> str:
    """One spelling for a parameter and a heading: الفصيلة: and فصيلة, or مكان_الميلاد and مكان ميلاد."""
    words = re.findall(r"[^\W\d_²]+|\d+", fold_text(re.sub(r"\([^()]*\)", " ", name)).replace("²", "2"))
    # Once folded, ألبوم looks as if it had the article, and الألبوم as if it had two.
    return " ".join(re.sub("^(?:ال)+(?=..)", "", word) for word in words)


def _normalize_field_names(names: str) -> frozenset[str]:
    return frozenset(map(normalize_field_name, names.split("|")))


# Parameters whose heading is the value of another: اسم الحاكم 1 is headed by لقب الحاكم 1.
_HEADING_PARAMETERS = {
    normalize_field_name(value): normalize_field_name(heading)
    for value, heading in {
        "اسم الحاكم": "لقب الحاكم", "اسم القائد": "لقب القائد", "اسم المسؤول": "المسؤول الأعلى",
        "اسم المسؤول الثاني": "المسؤول الثاني", "اسم المسؤول الثالث": "المسؤول الثالث", "اسم المنطقة": "نوع المنطقة",
        "اسم التقسيم": "نوع التقسيم", "تاريخ الحدث": "حدث التأسيس", "leader_name": "leader_title",
        "subdivision_name": "subdivision_type", "established_date": "established_title", "blank_info": "blank_name",
    }.items()
}  # fmt: skip
_POPULATION = _normalize_field_names(
    "عدد السكان|السكان|التعداد السكاني|تعداد السكان|إجمالي السكان|إجمالي عدد السكان|تعداد سكاني|تعداد"
    "|population|population_total|pop"
)
_CENSUS_YEAR = _normalize_field_names(
    "سنة التعداد|تاريخ السكان|تاريخ التعداد|سنة إحصاء|عام التعداد|إحصاء"
    "|population_as_of|population_date|census yr|Stand"
)
_DATE_PARAMETER_FORMATS = ("سنه {}", "{} سنه", "عام {}", "تاريخ {}", "{} تاريخ", "{} year", "{} as of", "{} date")
_CAPITAL = (normalize_field_name("العاصمة"), "capital")
_NUMBERING = "0123456789 "
_MAX_HEADING_LENGTH = 200
_IMPERIAL = re.compile(r"ميل|قدم|رطل|\b(?:mi|sqmi|ft|lb|acres?)\b")
_PLACE = re.compile("مكان|مقر|موقع|مدينه")
_INFLECTION_NOTE = re.compile("[هاتونيs ]{1,3}|(?:ال)?(?:اجمالي|كلي|مجموع)ه?|ميلادي")
_EVENT_TITLE = re.compile(
    "(?:مقتل|قتل|اغتيال|وفاة|موت|اختفاء|اختطاف|خطف|انتحار|إعدام|محاكمة|قضية|حادثة?|جريمة|اعتقال|اغتصاب|علاج|جنازة) "
)
_SPOUSE, _POSITION, _PARTY, _TEAM, _CURRENT_CLUB = "P26", "P39", "P102", "P54", "currentClub"
_TERM_PARAMETERS = tuple(
    sorted(_normalize_field_names(names))
    for names in ("بداية الفترة|بداية المنصب|term_start", "نهاية الفترة|نهاية المنصب|term_end")
)
_TIME_ZONE, _UTC_OFFSET_KEY = "P421", normalize_field_name("فرق التوقيت")
_SITE_KEY = normalize_field_name("الموقع")
"""The name of a location, and also of a website."""
_BARE_NUMBER = re.compile(r"\d[\d .,،٬٫]*")
_ANIMAL_CLASS, _BUILDING_CLASS = "animal", "building"
_SCIENTIFIC_CLASSES = frozenset((_ANIMAL_CLASS, "planet"))
_ANIMAL_KINGDOM = re.compile("حيوان|animal")
_TAXOBOX_KEY = "تصنيف كاين"
_MANUAL_TAXOBOX = re.compile("تصنيف|Taxobox")
_KINGDOM_ROWS = _normalize_field_names("المملكة|regnum")
_LAYOUT = re.compile(
    r"(?:^| )(?:صوره|خريطه|تعليق|لون|خلفيه|توقيع|شعار|image|imagesize|map|mapsize|caption|alt|logo|pushpin|size"
    r"|coordinates|lat[dms]?|long[dms]?|latns|longew|footnotes)(?: |$)|^(?:اسم|name)$"
)


def get_infobox_classes(page: Page, schema: Schema) -> tuple[str, ...]:
    """Return the class that the infobox of `page` implies, then the parent of that class."""
    classes = get_template_classes(page.template, schema) if page.template else ()
    if _is_biography_in_event_article(page, schema):
        return ()
    if classes[:1] == (_ANIMAL_CLASS,) and normalize_infobox_name(page.template or "") == _TAXOBOX_KEY:
        # Plants, fungi and viruses have the same infobox.
        kingdoms = (row.cells[0].text for row in page.rows if normalize_field_name(row.name) in _KINGDOM_ROWS)
        if kingdom := next(kingdoms, None):
            return classes if _ANIMAL_KINGDOM.search(fold_text(kingdom)) else ()
        # An automatic taxobox takes its kingdom from Wikidata, so only the item can determine the class.
        return classes if _MANUAL_TAXOBOX.match(page.template or "") else ()
    return classes


def _is_biography_in_event_article(page: Page, schema: Schema) -> bool:
    """Whether the infobox describes a person and the title names an event, as in مقتل followed by a name."""
    if not (page.template and _EVENT_TITLE.match(page.title)):
        return False
    return any(schema.classes[name].answer_type == "person" for name in get_template_classes(page.template, schema))


@lru_cache(maxsize=256)
def _index_properties(schema: Schema, classes: tuple[str, ...]) -> dict[str, _PropertyMatch]:
    """Map each row name, and each property id, to its property. An auxiliary one takes no name from another."""
    primary_count = len(schema.properties) - schema.auxiliary_count
    applicable: dict[str, _PropertyMatch] = {}
    for index, spec in enumerate(schema.properties):
        if spec.fits(classes):
            applicable.setdefault(spec.id, _PropertyMatch(spec, 0, index >= primary_count))
    names: dict[str, _PropertyMatch] = {}
    for match in sorted(applicable.values(), key=lambda match: (match.is_auxiliary, not match.spec.of)):
        for rank, name in enumerate((match.spec.label, *match.spec.infobox)):
            names.setdefault(normalize_field_name(name), match._replace(rank=rank))
    return names | {property_id: match for property_id, match in applicable.items() if property_id[0] == "P"}


@lru_cache(maxsize=1 << 16)
def _split_unit_suffix(name: str) -> tuple[str, str | None]:
    """The key of a name that ends with a unit or a number, and that unit: مساحة_كم2, الارتفاع (بالمتر), اللغة 2."""
    words = re.findall(r"[^\s_()-]+", name)
    for size in range(min(3, len(words) - 1), 0, -1):
        unit = " ".join(words[-size:]).removeprefix("بال")
        if unit not in ("سنة", "عام", "year", "years", "min", "s") and find_unit(unit):
            return normalize_field_name(" ".join(words[:-size])), unit
    return normalize_field_name(name).rstrip(_NUMBERING), None


@lru_cache(maxsize=1 << 16)
def _is_layout_key(key: str) -> bool:
    return bool(_LAYOUT.search(key))


def _join_cell_text(cells: tuple[Cell, ...]) -> str:
    return "\n".join(cell.text for cell in cells)


def read_fields(page: Page, classes: tuple[str, ...], schema: Schema) -> InfoboxFields:
    """Parse the infobox of `page` as that of an entity of `classes`."""
    parsed_by_property: dict[str, list[tuple[tuple[bool, int], InfoboxField]]] = {}
    unknown_names: dict[str, None] = {}
    for _, heading, field, priority in read_rows(page, classes, schema):
        if field:
            parsed_by_property.setdefault(field.spec.id, []).append((priority, field))
        else:
            unknown_names[heading] = None
    fields = {}
    for property_id, ranked in parsed_by_property.items():
        ranked.sort(key=itemgetter(0))
        converted = ranked[0][0][0] != ranked[-1][0][0]
        field = _merge_fields([field for _, field in ranked], converted=converted)
        fields[property_id] = replace(field, from_wikidata=any(field.from_wikidata for _, field in ranked))
    return InfoboxFields(fields, tuple(unknown_names))


def read_rows(page: Page, classes: tuple[str, ...], schema: Schema) -> list[ParsedRow]:
    """Parse each row on its own. Rows that are empty, set the layout, or head or date another row are left out."""
    properties = _index_properties(schema, classes)
    rows = [] if _is_biography_in_event_article(page, schema) else list(split_life_events(page.rows))
    rows_by_key = {normalize_field_name(row.name): row for row in rows}
    # Other infoboxes use the same row names in other senses: the الإخراج of a drug is its excretion.
    reads_auxiliary = _SCIENTIFIC_CLASSES.isdisjoint(classes) if classes else has_general_subject(page.template or "")
    parsed_rows = []
    consumed_keys: set[str] = set()
    for row in rows:
        key, name = normalize_field_name(row.name), row.name
        stem = key.rstrip(_NUMBERING)
        if stem in _HEADING_PARAMETERS and (heading := _HEADING_PARAMETERS[stem] + key[len(stem) :]) in rows_by_key:
            name = " ".join(cell.text for cell in rows_by_key[heading].cells)[:_MAX_HEADING_LENGTH]
            consumed_keys.add(heading)
        match = _match_property(name, row, properties)
        if match and match.spec.id == _PARTY and not _POPULATION.isdisjoint(rows_by_key):
            # The party in a settlement's infobox is its mayor's.
            match = None
        if not match or (match.is_auxiliary and not reads_auxiliary and match.spec.id not in row.wikidata_properties):
            if not _is_layout_key(key):
                parsed_rows.append(ParsedRow(row, name))
            continue
        (spec, rank, _), unit = match, _split_unit_suffix(name)[1]
        if spec.kind in ("entity", "text"):
            field = _read_name_field(spec, _resolve_capital_reference(row, rows_by_key))
            if spec.id == _POSITION:
                term_keys = [[name + key[len(stem) :] for name in names] for names in _TERM_PARAMETERS]
                consumed_keys.update(*term_keys)
                field = _add_term(field, *(next(filter(None, map(rows_by_key.get, k)), None) for k in term_keys))
        elif (
            spec.kind == "area"
            and _BUILDING_CLASS in classes
            and not unit
            and _BARE_NUMBER.fullmatch(row.cells[0].text)
        ):
            # The property's unit is that of regions; a building's template may add m², hectares or nothing.
            field = InfoboxField(spec, (), (Refusal(row.cells[0].text, "wrong_unit"),))
        else:
            date_keys = [] if spec.kind == "date" else [k for k in _iterate_date_parameters(key) if k in rows_by_key]
            consumed_keys.update(date_keys)
            notes = (*PARENTHETICAL.findall(name), *(_join_cell_text(rows_by_key[k].cells) for k in date_keys))
            field = _read_literal_field(spec, row, unit, next(filter(None, map(read_as_of, notes)), None))
        if field.values or field.refused or field.former:
            field = replace(field, from_wikidata=bool(row.wikidata_properties))
            parsed_rows.append(ParsedRow(row, name, field, (bool(unit and _IMPERIAL.search(unit)), rank)))
    return [each for each in parsed_rows if each.field or normalize_field_name(each.row.name) not in consumed_keys]


def find_property(name: str, classes: tuple[str, ...], schema: Schema) -> PropertySpec | None:
    """Find the property that has `name` as its id or as a row name, for an entity of `classes`."""
    if spec := next(
        (spec for spec in schema.properties if spec.id.lower() == name.lower() and spec.fits(classes)), None
    ):
        return spec
    match = _match_property(name, InfoboxRow(name, ()), _index_properties(schema, classes))
    return match.spec if match else None


def read_literal(spec: PropertySpec, name: str, text: str) -> InfoboxField:
    """Parse `text` as the value of a row `name`, which may state its unit or its date."""
    as_of = next(filter(None, map(read_as_of, PARENTHETICAL.findall(name))), None)
    return _read_literal_field(spec, InfoboxRow(name, (Cell(text),)), _split_unit_suffix(name)[1], as_of)


def _match_property(name: str, row: InfoboxRow, properties: dict[str, _PropertyMatch]) -> _PropertyMatch | None:
    """Find the property of `row`, which is headed `name`."""
    base_key, unit = _split_unit_suffix(name)
    if "(" in name and not all(_is_harmless_name_note(note, unit) for note in PARENTHETICAL.findall(name)):
        return None
    match = properties.get(normalize_field_name(name)) or properties.get(base_key)
    if len(row.wikidata_properties) == 1:
        # A row that names its Wikidata property has that one, unless the lexicon has an id of its own for the row.
        stated = properties.get(row.wikidata_properties[0])
        has_own_id = match and match.spec.id[0] != "P" and not (match.is_auxiliary and stated)
        return match if match and (has_own_id or match.spec.id in row.wikidata_properties) else stated
    if not match or match.spec.kind != "entity" or not row.cells:
        return match
    if base_key == _SITE_KEY and not any(map(names_place, row.cells)):
        return None
    if match.spec.id == _TIME_ZONE and re.match(r"[-+−] ?\d", row.cells[0].text):
        return properties.get(_UTC_OFFSET_KEY)
    if match.spec.id == _CURRENT_CLUB and name[-1].isdecimal():
        # Numbered rows list a whole career.
        return properties.get(_TEAM)
    # A row of names may give their number instead: الأبناء = 3.
    count_match = properties.get(f"عدد {base_key}")
    return count_match if count_match and read_cell_value("count", row.cells).value else match


def _is_harmless_name_note(note: str, unit: str | None) -> bool:
    """Whether a bracketed `note` leaves the meaning of a row name unchanged, unlike that of المساحة (اليابسة)."""
    if unit and unit in note:
        return True
    note = fold_text(note)
    return bool(_INFLECTION_NOTE.fullmatch(note) or parse_date_note(note)) or is_undated_note(note)


def _resolve_capital_reference(row: InfoboxRow, rows_by_key: dict[str, InfoboxRow]) -> tuple[Cell, ...]:
    """Return the cells of `row`, or those of the capital if it says just "the capital", as a largest city may."""
    text = row.cells[0].text
    if len(text) > len("العاصمة.") or normalize_field_name(text) not in _CAPITAL:
        return row.cells
    return next((rows_by_key[key].cells for key in _CAPITAL if key in rows_by_key), ())


def _iterate_date_parameters(key: str) -> Iterator[str]:
    """Yield the parameters that may hold the date of the quantity in the row `key`."""
    yield from (form.format(key) for form in _DATE_PARAMETER_FORMATS)
    if key in _POPULATION:
        yield from sorted(_CENSUS_YEAR)
    if key == "population est":
        yield "pop est as of"


def _is_plausible(spec: PropertySpec, value: str) -> bool:
    if spec.plausible is None or spec.kind == "date":
        return True
    return spec.plausible[0] <= float(value) <= spec.plausible[1]


def _add_term(field: InfoboxField, start_row: InfoboxRow | None, end_row: InfoboxRow | None) -> InfoboxField:
    """Give the one position of `field` the dates that rows of their own state."""
    start, end = (read_cell_value("date", row.cells).value if row else None for row in (start_row, end_row))
    if len(field.values) != 1 or field.refused or field.values[0].start or (end_row and not end):
        return field
    return replace(field, values=(replace(field.values[0], start=start, end=end),))


def _read_literal_field(spec: PropertySpec, row: InfoboxRow, unit: str | None, as_of: str | None) -> InfoboxField:
    written = _join_cell_text(row.cells)
    if unit and spec.kind == "density" and "/" not in unit:
        unit = f"نسمة/{unit}"
    named_unit = find_unit(unit) if unit else None
    reading = read_property_value(spec, row.cells, unit if named_unit and named_unit.kind == spec.kind else spec.unit)
    if reading.reason == "empty":
        return InfoboxField(spec, (), ())
    # Software formats a value from Wikidata, and never marks thousands with a point.
    has_decimal_point = row.wikidata_properties and spec.kind != "date" and "." in written
    if has_decimal_point and reading.reason == "ambiguous" and reading.readings:
        reading = Reading(min(reading.readings, key=lambda number: abs(float(number))), as_of=reading.as_of)
    written, as_of = written.replace("\n", "، "), reading.as_of or as_of
    if reading.value is not None and not _is_plausible(spec, reading.value):
        reading = Reading(reason="implausible")
    if reading.value is None:
        return InfoboxField(spec, (), (Refusal(written, reading.reason or "", reading.readings, as_of),))
    return InfoboxField(
        spec, (FieldValue(reading.value, format_value(spec.kind, reading.value, spec.unit), written, as_of=as_of),), ()
    )


@lru_cache(maxsize=1 << 14)
def _read_name_field(spec: PropertySpec, cells: tuple[Cell, ...]) -> InfoboxField:
    values, refused, former = list[FieldValue](), list[Refusal](), list[FieldValue]()
    is_place = (not spec.many or spec.answer_type == "location") and _PLACE.match(normalize_field_name(spec.label))
    for item in (read_texts if spec.kind == "text" else read_place if is_place else read_names)(spec, cells):
        if item.reason:
            refused.append(Refusal(item.written, item.reason))
            continue
        linked = item.title is not None
        value = FieldValue(item.title or item.text, item.text, item.written, linked, start=item.start, end=item.end)
        (values if spec.office or spec.is_cumulative() or item.end is None else former).append(value)
    return InfoboxField(spec, tuple(values), tuple(refused), tuple(former))


def _merge_fields(fields: list[InfoboxField], *, converted: bool) -> InfoboxField:
    """Merge the rows of one property, which are sorted by rank. `converted` means that their units differ."""
    spec = fields[0].spec
    all_values = [value for field in fields for value in field.values]
    if spec.kind not in ("entity", "text"):
        return _select_literal(spec, all_values, converted=converted) if fields[0].values else fields[0]
    distinct: dict[tuple[str, str | None], FieldValue] = {}
    for value in all_values:
        distinct.setdefault((value.value if value.linked else strip_diacritics(value.value), value.start), value)
    refused = tuple(refusal for field in fields for refusal in field.refused)
    former = tuple(value for field in fields for value in field.former)
    rejected = [value for value in distinct.values() if value.end is None]
    if not spec.many and len(rejected) + sum(refusal.reason != "former" for refusal in refused) > 1:
        reason = "several_values"
    else:
        # Beside a marriage that has ended, an undated name may be an earlier spouse, a later one or a partner.
        reason = "unclear_dates"
        rejected = [value for value in rejected if spec.id == _SPOUSE and former and not value.start]
    rejected_set = set(rejected)
    values = tuple(value for value in distinct.values() if value not in rejected_set)
    return InfoboxField(spec, values, (*refused, *(Refusal(value.written, reason) for value in rejected)), former)


def _select_literal(spec: PropertySpec, values: list[FieldValue], *, converted: bool) -> InfoboxField:
    """Select the latest of several dated `values`, or the first if the others agree with it."""
    if all(value.as_of for value in values):
        latest = max(value.as_of or "" for value in values)
        values = [value for value in values if value.as_of == latest]
    first = max(values, key=lambda value: len(value.value)) if spec.kind == "date" else values[0]
    if all(are_values_consistent(spec.kind, first.value, other.value, converted=converted) for other in values):
        return InfoboxField(spec, (first,), ())
    return InfoboxField(spec, (), tuple(Refusal(value.written, "several_values", (), value.as_of) for value in values))
