"""Parsing the pages of every source kind into the rows of a `SourceBatch`."""

import re
from functools import lru_cache

import msgspec
from msgspec.structs import replace
lazy from lxml import etree

from acqad.arabic.normalize import clean_text
from acqad.arabic.sentences import find_sentence_spans
from acqad.kg.iris import PAGE
from acqad.kg.linking.classes import get_name_style
from acqad.kg.linking.labels import describe_title
from acqad.kg.model import Page, Schema
from acqad.kg.parsing import wikitext
from acqad.kg.parsing.infobox import get_infobox_classes, normalize_field_name
from acqad.kg.parsing.markup import PageError
from acqad.kg.parsing.names import has_arabic, is_disambiguation_title, normalize_title
from acqad.kg.sources.origins import UNIDENTIFIED, identify_site
from acqad.kg.sources.snapshot import StoredPage
from acqad.kg.sources.staged import Article, SourceBatch, TextRecord, encode
from acqad.kg.store.paragraphs import Spans, encode_paragraphs
from acqad.kg.wikidata.items import DIED, DISSOLVED
lazy from acqad.kg.parsing import html, record_tables

MAX_LEAD_LENGTH = 1000
"""The maximum length of an entity's lead, in characters."""

_NAMESPACE = re.compile(rb"<ns>\s*(-?\d+)")
_ITEM_ID = re.compile(r"Q[1-9]\d*")
# Plain text has lost the disambiguation template, but keeps the sentence that introduces the list.
_DISAMBIGUATION_LEAD = re.compile(
    r"(?:[^.: ]++ ){0,8}?(?:قد|يمكن [أا]ن) [يت]ُ?(?:قصد|شير|عني)[^.:]{0,60}(?::|(?<= إلى)$|(?<= يلي)$)"
)
_MARKDOWN_BLOCK = re.compile(r"^[ \t]*(?:#{1,6} |[-*] |\d{1,3}\. |\||\$\$).*", re.MULTILINE)
_END_DATE_FIELDS = {
    DIED: ("تاريخ الوفاة", "الوفاة", "death date"),
    DISSOLVED: (
        "تاريخ الحل",
        "تاريخ الإلغاء",
        "تاريخ الهدم",
        "سنة النهاية",
        "الاختفاء",
        "dissolved",
        "defunct",
        "year end",
    ),
}


def read_xml(data: bytes, schema: Schema, batch: SourceBatch, *, whole: bool) -> None:
    """Add the pages of a MediaWiki export to `batch`. Each is parsed separately, which isolates malformed ones."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
    for chunk in data.split(b"</page>")[:-1]:
        source = chunk[max(chunk.find(b"<page>"), 0) :]
        if (namespace := _NAMESPACE.search(source, 0, 2000)) and namespace[1] != b"0":
            batch.counts["pages outside the article namespace"] += 1
            continue
        try:
            element = etree.fromstring(source + b"</page>", parser)
            revision = max(element.iterfind("revision"), key=lambda revision: int(revision.findtext("id") or 0))
            title, revision_id = normalize_title(element.findtext("title") or ""), int(revision.findtext("id") or 0)
            page = wikitext.read_page(title, text := revision.findtext("text") or "", schema, whole=whole)
        except etree.XMLSyntaxError, ValueError:
            batch.dropped["page: malformed XML"] += 1
        except PageError as error:
            _count_page_error(batch, error)
        else:
            redirect_element = element.find("redirect")
            redirect = page.redirect or (None if redirect_element is None else redirect_element.get("title", "#"))
            add_page(batch, replace(page, revision=revision_id or None, redirect=redirect), schema)
            _add_record_pages(batch, title, text)


def read_stored_pages(data: bytes, schema: Schema, batch: SourceBatch) -> None:
    for line in data.splitlines():
        try:
            stored = msgspec.json.decode(line, type=StoredPage)
            add_page(batch, _parse_stored_page(stored, schema), schema)
            _add_record_pages(batch, normalize_title(stored.title), stored.wikitext)
        except msgspec.DecodeError, UnicodeDecodeError:
            batch.dropped["page: malformed JSON"] += 1
        except PageError as error:
            _count_page_error(batch, error)


def _parse_stored_page(stored: StoredPage, schema: Schema) -> Page:
    page = wikitext.read_page(stored.title, stored.wikitext, schema, whole=True)
    if stored.html and not stored.wikitext and not stored.revision:
        return html.read_page(
            None if re.search("<title[ >]", stored.html, re.I) else stored.title, stored.html, schema, whole=True
        )
    if not has_arabic(stored.title) and not stored.revision:
        # The name of a .wiki file need not be its title.
        names = (row.cells[0].text for row in page.rows if normalize_field_name(row.name) == "اسم")
        page = replace(page, title=next(filter(has_arabic, names), page.title))
    if stored.html:
        rendered = html.read_page(stored.title, stored.html, schema, whole=False)
        page = replace(page, rows=rendered.rows or page.rows, paragraphs=page.paragraphs or rendered.paragraphs)
    disambiguation = page.disambiguation or stored.disambiguation
    return replace(page, revision=stored.revision, item=stored.item, disambiguation=disambiguation)


def read_texts(data: bytes, schema: Schema, batch: SourceBatch, *, whole: bool) -> None:
    decode, origins = msgspec.json.Decoder(TextRecord).decode, set[str]()
    parsed: list[tuple[TextRecord, Page]] = []
    for line in filter(bytes.strip, data.splitlines()):
        try:
            record = decode(line.rstrip(b", "))
            parsed.append((record, _parse_text_record(record, schema, whole=whole)))
        except UnicodeDecodeError:
            batch.dropped["page: not UTF-8"] += 1
        except msgspec.DecodeError, RecursionError:
            batch.dropped["page: malformed JSON"] += 1
        except PageError as error:
            _count_page_error(batch, error)
    for record, page in parsed:
        add_page(batch, page, schema)
        if isinstance(record.wikitext, str):
            _add_record_pages(batch, page.title, record.wikitext)
        origins.add(identify_site(record.url) if isinstance(record.url, str) else UNIDENTIFIED)
    batch.origins = sorted(origins)


def _parse_text_record(record: TextRecord, schema: Schema, *, whole: bool) -> Page:
    """The wikitext, where `record` has it, is preferred to the text, which has lost the infobox and the links."""
    if record.wikitext and isinstance(record.wikitext, str):
        page = wikitext.read_page(normalize_title(record.title), record.wikitext, schema, whole=whole)
    elif record.text is None:
        raise PageError("no_text", "the record has neither text nor wikitext")
    else:
        page = Page(title=record.title)
    if not page.paragraphs and record.text:
        paragraphs = wikitext.clean_plain_text(_strip_markdown(record.text))
        page.paragraphs = paragraphs[paragraphs[:1] == (clean_text(record.title),) :]
        page.disambiguation |= bool(page.paragraphs and _DISAMBIGUATION_LEAD.match(page.paragraphs[0]))
    page.item = record.wikidata_id if isinstance(record.wikidata_id, str) else None
    page.revision = record.version if isinstance(record.version, int) and record.wikitext else None
    return page


def _strip_markdown(text: str) -> str:
    """Remove the headings, lists and tables of a `text` that starts with a Markdown heading."""
    return _MARKDOWN_BLOCK.sub("", text) if text.startswith("# ") else text


def _add_record_pages(batch: SourceBatch, title: str, text: str) -> None:
    for page in record_tables.read_record_pages(title, text) if title.startswith("قائمة ") else ():
        batch.counts["rows of record tables"] += 1
        article = Article(template=page.template, rows=page.rows, is_table_row=True)
        batch.pages.append((page.title, 0, None, None, None, False, False, False, None, encode(article)))


def _count_page_error(batch: SourceBatch, error: PageError) -> None:
    batch.dropped[f"page: {error.reason.replace('_', ' ')}"] += 1


def add_redirect(batch: SourceBatch, title: str, target: str) -> None:
    """A `target` with a section is another subject's page, so it is stored as NULL and resolves to no entity."""
    batch.counts["redirects"] += 1
    batch.redirects.append((normalize_title(title), None if "#" in target else normalize_title(target)))


def add_page(batch: SourceBatch, page: Page, schema: Schema) -> None:
    title, revision = normalize_title(page.title), page.revision or 0
    if not title or not 0 <= revision < 1 << 60:
        batch.dropped["page: no title or a bad revision"] += 1
    elif page.redirect:
        add_redirect(batch, title, page.redirect)
    elif page.disambiguation or is_disambiguation_title(title):
        batch.counts["disambiguation pages"] += 1
        batch.add_disambiguation(title)
    elif not has_arabic(title) and not any(map(has_arabic, (*page.paragraphs[:1], *(row.name for row in page.rows)))):
        batch.dropped["page: no Arabic title or text"] += 1
    else:
        batch.counts["pages"] += 1
        batch.counts["infoboxes"] += bool(page.rows)
        item = page.item if page.item and _ITEM_ID.fullmatch(page.item) else None
        end_properties = _find_end_properties(page, schema) if page.rows else ()
        article = Article(
            lead_spans=_find_lead_spans(page), revision=page.revision, template=page.template, rows=page.rows
        )
        # Of several copies of a page, the latest with an infobox is used. Its article row has the same rank.
        rank = bool(page.rows) << 61 | revision << 1 | bool(page.paragraphs)
        batch.pages.append(
            (
                title,
                rank,
                item,
                *describe_title(title),
                DISSOLVED in end_properties,
                DIED in end_properties,
                len(batch.articles) if page.paragraphs else None,
                encode(article),
            )
        )
        if page.template and (style := get_name_style(schema, get_infobox_classes(page, schema))):
            batch.styles.append((PAGE + title, style))
        if page.paragraphs:
            batch.articles.append((title, rank, encode_paragraphs(page.paragraphs)))


_has_year = re.compile(r"\d{3}").search


def _find_end_properties(page: Page, schema: Schema) -> list[str | None]:
    return [
        _index_end_date_fields(schema).get(normalize_field_name(row.name))
        for row in page.rows
        if any(_has_year(cell.text) for cell in row.cells)
    ]


@lru_cache(maxsize=4)
def _index_end_date_fields(schema: Schema) -> dict[str, str]:
    """Map the infobox fields that hold a date of death or dissolution to their property ids."""
    end_properties = {
        normalize_field_name(name): property_id for property_id, names in _END_DATE_FIELDS.items() for name in names
    }
    specs = [spec for spec in schema.properties if spec.id in _END_DATE_FIELDS]
    return end_properties | {
        normalize_field_name(name): spec.id for spec in specs for name in (spec.label, *spec.infobox)
    }


def _find_lead_spans(page: Page) -> Spans:
    text = page.paragraphs[0][: 2 * MAX_LEAD_LENGTH] if page.paragraphs else ""
    offsets, length = list[int](), 0
    for start, end in find_sentence_spans(text, page.title):
        if (length := length + end - start + 1) > MAX_LEAD_LENGTH:
            break
        offsets += (start, end)
    return tuple(offsets)
