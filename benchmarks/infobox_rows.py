"""Count the infobox rows of real pages that are read, refused or unknown, and write them out for labelling.

    python -m benchmarks.infobox_rows DIRECTORY OUTPUT_DIRECTORY

DIRECTORY has export XML (*.xml.xz) and, in paired-html/, the rendered HTML of some of its revisions, named by page id.
"""

import csv
import json
import lzma
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from acqad.arabic.normalize import fold_text
from acqad.kg.model import Cell, Page, Schema
from acqad.kg.parsing import html, wikitext
from acqad.kg.parsing.infobox import FieldValue, InfoboxField, ParsedRow, get_infobox_classes, read_fields, read_rows
from acqad.queries.lexicon import Lexicon

SAMPLE_SIZE = 400

# The patterns match folded text. A page with a class other than `_OTHER_CLASSES` is in scope whatever its template.
_OTHER_CLASSES = frozenset(("animal", "planet"))
_TEMPLATE_IN_SCOPE = re.compile(
    "شخص|مغن|فنان|موقع|منطقه|جغرافيا|قناه|مطار|متحف|محميه|حديقه|جسر|شارع|طريق|محطه|بلديه|settlement|place"
    "|مجله|جريده|صحيفه|تلفاز|برنامج|برمجيه|لعبه|مسرحيه|لوحه|عمل فني|قصيده|قصه|مخطوط|journal|legislation"
    "|منظمه|موسسه|حزب|وكاله|مدرسه|مستشفي|مكتبه|معهد|وزاره|اتحاد|organization"
)
_IDENTIFIER_HEADING = re.compile(
    r"ردمك|ردمد|ديوي|كونغرس|معرف|رمز|ويب|انترنت|الكتروني|موقع الرسمي|احداثيات|خط (?:ال)?(?:عرض|طول)|دايره العرض|هاتف"
    r"|is[bs]n|oclc|lccn|coden|jstor|imdb|url|website|link|code"
)
_SETTING_HEADING = re.compile(r"لغه الاسم|name lang|^علم$|unit pref|ملاحظات")
_URL = re.compile(r"https?:|www\.|\w\.(?:com|org|net)\b")
_MIN_SENTENCE_WORDS = 9


class RowRecord(NamedTuple):
    title: str
    source: str
    template: str
    is_in_scope: bool
    """The page is about a person, a place, a work or an organization."""
    heading: str
    shown: str
    """The row's text. A link is written [[title|text]]."""
    status: str
    """`read`, `partly read`, `unread` or `unknown`."""
    detail: str
    """The reasons of the refusals; for an unknown row, what it holds."""
    property: str = ""
    facts: tuple[str, ...] = ()


def iterate_pages(directory: Path, schema: Schema) -> Iterator[dict[str, Page]]:
    """Yield each revision as read from its wikitext and, if there is one, from its HTML."""
    for path in sorted(directory.glob("*.xml.xz")):
        with lzma.open(path) as file:
            elements = list(etree.parse(file).iter("{*}page"))
        for element in elements:
            title = element.findtext("{*}title") or ""
            text = element.findtext("{*}revision/{*}text") or ""
            pages = {"wikitext": wikitext.read_page(title, text, schema, whole=False)}
            if (html_path := directory / "paired-html" / f"{element.findtext('{*}id')}.html.xz").exists():
                page = html.read_page(title, lzma.decompress(html_path.read_bytes()).decode(), schema, whole=False)
                if str(page.revision) == element.findtext("{*}revision/{*}id"):
                    pages["html"] = page
            yield pages


def format_cell(cell: Cell) -> str:
    text, parts = cell.text, []
    for link in cell.links:
        before, found, after = text.partition(link.text)
        if found:
            parts += [before, f"[[{link.title}]]" if link.title == link.text else f"[[{link.title}|{link.text}]]"]
            text = after
    return "".join((*parts, text))


def format_fact(value: FieldValue) -> str:
    term = f" ({value.start or ''}–{value.end or ''})" if value.start or value.end else ""
    return (f"[[{value.value}]]" if value.linked else value.text) + term + (f" ({value.as_of})" if value.as_of else "")


def classify_unknown_row(parsed: ParsedRow) -> str:
    """Tell what a row holds. In doubt it is a `value`: a name, a date or a quantity."""
    heading, cells = fold_text(parsed.heading), parsed.row.cells
    if _IDENTIFIER_HEADING.search(heading) or _URL.search(cells[0].text):
        return "identifier"
    if _SETTING_HEADING.search(heading):
        return "setting"
    is_sentence = not cells[0].links and len(re.split("[،,]", cells[0].text)[0].split()) >= _MIN_SENTENCE_WORDS
    return "sentence" if is_sentence else "value"


def describe_outcome(field: InfoboxField, merged: InfoboxField) -> tuple[str, str, tuple[str, ...]]:
    """Return the status, the reasons and the facts of a row's `field`, given the `merged` field of all rows."""
    conflicts = [refusal for refusal in merged.refused if any(refusal.written == v.written for v in field.values)]
    refused_texts = {refusal.written for refusal in conflicts}
    has_values = bool(merged.values or merged.former)
    values = [value for value in (*field.values, *field.former) if has_values and value.written not in refused_texts]
    reasons = dict.fromkeys(refusal.reason for refusal in (*field.refused, *conflicts))
    status = "unread" if not values else "partly read" if reasons else "read"
    return status, " ".join(reasons), tuple(map(format_fact, values))


def iterate_records(page: Page, source: str, schema: Schema) -> Iterator[RowRecord]:
    classes, template = get_infobox_classes(page, schema), page.template or ""
    is_in_scope = _OTHER_CLASSES.isdisjoint(classes) and bool(classes or _TEMPLATE_IN_SCOPE.search(fold_text(template)))
    merged = read_fields(page, classes, schema).fields
    for parsed in read_rows(page, classes, schema):
        shown = " ¶ ".join(map(format_cell, parsed.row.cells))
        columns = (page.title, source, template, is_in_scope, parsed.heading, shown)
        if field := parsed.field:
            status, reasons, facts = describe_outcome(field, merged[field.spec.id])
            yield RowRecord(*columns, status, reasons, f"{field.spec.id} {field.spec.label}", facts)
        else:
            yield RowRecord(*columns, "unknown", classify_unknown_row(parsed))


def compare_sources(pages: dict[str, Page], schema: Schema) -> Iterator[tuple[str, set[str], set[str]]]:
    """Yield each property that both the wikitext and the HTML give values of, with those values."""
    first, second = (read_fields(page, get_infobox_classes(page, schema), schema).fields for page in pages.values())
    for property_id in sorted(first.keys() & second.keys()):
        values, other_values = ({value.value for value in fields[property_id].values} for fields in (first, second))
        if values and other_values:
            yield property_id, values, other_values


def count_rows(records: list[RowRecord]) -> dict[str, object]:
    statuses = Counter(record.status for record in records)
    known_count = len(records) - statuses["unknown"]
    read_count = known_count - statuses["unread"]
    scoped = [record for record in records if record.is_in_scope]
    # A row of sentences holds no name, date or quantity, whether or not the lexicon has its property.
    covered_count = sum(record.status != "unknown" and "sentence" not in record.detail for record in scoped)
    value_count = covered_count + sum(record.detail == "value" for record in scoped)
    return {
        "rows with a known property": known_count,
        **{status: statuses[status] for status in ("read", "partly read", "unread")},
        "unread, by reason": Counter(record.detail for record in records if record.status == "unread"),
        "share that gives a fact": round(read_count / max(known_count, 1), 3),
        "facts": sum(len(record.facts) for record in records),
        "rows in scope that hold a value": value_count,
        "of those, with a known property": covered_count,
        "coverage": round(covered_count / max(value_count, 1), 3),
    }


def measure_rows(directory: Path) -> tuple[dict[str, object], list[RowRecord]]:
    """Return the counts, and the record of each row."""
    schema = Lexicon().build_schema()
    records: list[RowRecord] = []
    comparisons: list[tuple[str, str, set[str], set[str]]] = []
    for pages in iterate_pages(directory, schema):
        for source, page in pages.items():
            records += iterate_records(page, source, schema)
        if rendered := pages.get("html"):
            comparisons += [(rendered.title, *comparison) for comparison in compare_sources(pages, schema)]
    disagreements = [
        f"{title} {property_id}: {sorted(values)} {sorted(other_values)}"
        for title, property_id, values, other_values in comparisons
        if values != other_values
    ]
    agreement = {"properties in both wikitext and HTML": len(comparisons), "disagreements": disagreements}
    return count_rows(records) | agreement, records


def write_tables(records: list[RowRecord], output_directory: Path) -> None:
    """Write unread.tsv, unknown.tsv, facts.tsv, and a seeded sample of the last as sample.tsv."""
    facts = [record._replace(facts=(fact,)) for record in records for fact in record.facts]
    indexes = random.Random(0).sample(range(len(facts)), min(SAMPLE_SIZE, len(facts)))
    tables = {
        "unread": [record for record in records if record.status in ("unread", "partly read")],
        "unknown": [record for record in records if record.status == "unknown"],
        "facts": facts,
        "sample": [facts[index] for index in sorted(indexes)],
    }
    output_directory.mkdir(parents=True, exist_ok=True)
    for name, rows in tables.items():
        with (output_directory / f"{name}.tsv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter="\t", lineterminator="\n")
            writer.writerows([RowRecord._fields, *((*row[:-1], " ¶ ".join(row.facts)) for row in rows)])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        raise SystemExit(__doc__)
    row_counts, row_records = measure_rows(Path(sys.argv[1]))
    write_tables(row_records, Path(sys.argv[2]))
    print(json.dumps(row_counts, ensure_ascii=False, indent=1))
