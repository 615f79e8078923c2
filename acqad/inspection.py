"""Reports on how one page or one value is read, by the same code as a build."""

from contextlib import closing
from pathlib import Path

import msgspec

from acqad.kg.model import Page, Schema, ValueType
from acqad.kg.parsing.infobox import Refusal, get_infobox_classes, read_fields
from acqad.kg.parsing.names import normalize_title
from acqad.kg.parsing.values import format_value, read_value
from acqad.kg.sources.kinds import find_sources
from acqad.kg.sources.reader import SourceShard, read_shard
from acqad.kg.sources.shards import iterate_chunks
from acqad.kg.sources.staged import Article, SourceBatch, encode
from acqad.kg.store.paragraphs import decode_lead
from acqad.runtime.errors import AcqadError
lazy from acqad.queries.lexicon import Lexicon


def _to_json_value(kind: ValueType, value: str) -> msgspec.Raw | str:
    """Quantities are JSON numbers, with all their digits."""
    return value if kind in ("entity", "text", "date") else msgspec.Raw(value.encode())


def format_value_report(kind: ValueType, text: str, unit: str | None) -> str:
    """One line of JSON."""
    reading = read_value(kind, text, unit)
    report: dict[str, object] = {"value": None, "reason": reading.reason}
    if reading.value is not None:
        report = {"value": _to_json_value(kind, reading.value), "text": format_value(kind, reading.value, unit)}
    if reading.readings:
        report["readings"] = [_to_json_value(kind, candidate) for candidate in reading.readings]
    if reading.as_of:
        report["as_of"] = reading.as_of
    return msgspec.json.format(msgspec.json.encode(report), indent=0).decode()


def format_page_report(path: Path, title: str | None, classes: tuple[str, ...], queries: Path | None) -> str:
    """A JSON document."""
    schema = Lexicon(queries).build_schema()
    for name in classes:
        if name not in schema.classes:
            raise AcqadError(f"unknown class {name}; use one of {', '.join(schema.classes)}")
    title, article, item = _find_article(path, title, schema)
    page = Page(title=title, template=article.template, rows=article.rows)
    parents = filter(None, (schema.classes[name].parent for name in classes))
    classes = (*classes, *parents) or get_infobox_classes(page, schema)
    parsed = read_fields(page, classes, schema)
    report = {
        "title": title,
        "revision": article.revision,
        "item": item,
        "template": article.template,
        "classes": classes,
        "facts": [
            {"property": property_id, "label": field.spec.label}
            | msgspec.to_builtins(value)
            | {"value": _to_json_value(field.spec.kind, value.value)}
            | ({"source": "wikidata"} if field.from_wikidata else {})
            for property_id, field in parsed.fields.items()
            for value in field.values
        ],
        "refused": [
            {"property": property_id, "label": field.spec.label} | msgspec.to_builtins(refusal)
            for property_id, field in parsed.fields.items()
            for refusal in (*field.refused, *(Refusal(value.written, "former") for value in field.former))
        ],
        "unknown_fields": parsed.unknown,
        "rows": [{"name": row.name, "text": " | ".join(cell.text for cell in row.cells)} for row in article.rows],
        "lead": article.lead,
    }
    return msgspec.json.format(msgspec.json.encode(report)).decode()


def _find_article(path: Path, title: str | None, schema: Schema) -> tuple[str, Article, str | None]:
    """The title, the content and the Wikidata id of a source's first article, or of the one with `title`."""
    sources = find_sources([path])
    if all(source.kind in ("wikidata", "rdf", "table", "graph") for source in sources):
        raise AcqadError(f"{path}: holds data, not pages; query it with `acqad build` and `acqad sparql`")
    skipped_counts: dict[str, int] = {}
    with closing(chunk for chunk in iterate_chunks(sources, schema, lambda _: None)) as stream:
        for chunk in stream:
            batch = msgspec.msgpack.decode(read_shard(SourceShard(chunk, encode(schema), False)), type=SourceBatch)
            for name, _, item, *_, article_index, data in batch.pages:
                if title is None or name == normalize_title(title):
                    article = msgspec.msgpack.decode(data, type=Article)
                    if article_index is not None:
                        article.lead = decode_lead(article.lead_spans, batch.articles[article_index][2])
                    return name, article, item
            skipped_counts |= batch.dropped | batch.counts
    if title:
        raise AcqadError(f"{path}: has no article titled {title}")
    raise AcqadError(f"{path}: holds no article" + (f", only: {', '.join(skipped_counts)}" if skipped_counts else ""))
