"""Reading the user's RDF. Its triples are converted to Wikidata statements, so that the same rules apply."""

import difflib
import re
from collections.abc import Iterator
from itertools import batched
from pathlib import Path

import msgspec
from rdflib.term import BNode, Identifier, Literal, URIRef

from acqad.arabic.dates import parse_date_parts
from acqad.kg.iris import PAGE, PREFIXES, WIKIDATA, is_wikidata_item, parse_entity_id, parse_property_id
from acqad.kg.model import Schema
from acqad.kg.parsing import dates
from acqad.kg.parsing.names import extract_arabic_name, normalize_title
from acqad.kg.sources.entities import add_item
from acqad.kg.sources.rdf_parser import Description, parse_rdf_file
from acqad.kg.sources.staged import Item, SourceBatch, encode
from acqad.kg.wikidata import items, snaks
from acqad.kg.wikidata.layout import DataValue, Sitelink, Snak, Statement, ValueFields
from acqad.runtime.errors import AcqadError

_WIKIBASE, _ARWIKI = "http://wikiba.se/ontology#", "https://ar.wikipedia.org/"
_PSV, _PQV = f"{PREFIXES['ps']}value/", f"{PREFIXES['pq']}value/"
_P, _PS, _PQ, _CLASS, _SCHEMA, _XSD = (PREFIXES[name] for name in ("p", "ps", "pq", "class", "schema", "xsd"))
_TYPE, _LABEL, _ALIAS = f"{PREFIXES['rdf']}type", f"{PREFIXES['rdfs']}label", f"{PREFIXES['skos']}altLabel"
_SAME_AS, _BADGE = f"{PREFIXES['owl']}sameAs", f"{_WIKIBASE}badge"
_METADATA_NAMESPACES = (
    WIKIDATA,
    _WIKIBASE,
    _SCHEMA,
    *(PREFIXES[name] for name in ("rdf", "rdfs", "skos", "owl", "meta")),
)
_NUMBER_TYPES = frozenset(
    _XSD + name for name in ("integer", "decimal", "double", "float", "int", "long", "nonNegativeInteger")
)
_DATE_TYPES = frozenset(_XSD + name for name in ("date", "dateTime", "gYear", "gYearMonth"))
_DATE = re.compile(r"-?\d{4,}(?:-\d\d(?!:)){0,2}")


def read_batches(path: Path, schema: Schema, batch_size: int) -> Iterator[SourceBatch]:
    graph = parse_rdf_file(path)
    _check_classes(path, graph, schema)
    reader = _RdfReader(graph, schema)
    subjects = sorted(graph, key=lambda node: (isinstance(node, BNode), str(node)))
    for nodes in batched(subjects, batch_size, strict=False):
        batch = SourceBatch()
        for node in nodes:
            reader.add_subject(batch, node)
        yield batch


def _list_class_names(graph: dict[Identifier, Description]) -> list[str]:
    types = {str(node) for description in graph.values() for node in description.get(_TYPE, ())}
    return sorted(iri.removeprefix(_CLASS) for iri in types if iri.startswith(_CLASS))


def _check_classes(path: Path, graph: dict[Identifier, Description], schema: Schema) -> None:
    for name in _list_class_names(graph):
        if name not in schema.classes:
            matches = difflib.get_close_matches(name.lower(), schema.classes, n=1, cutoff=0)
            hint = "".join(f"; the nearest known one is class:{match}" for match in matches)
            raise AcqadError(f"{path}: unknown class class:{name}{hint}. A lexicon file in --queries can define it")


class _RdfReader:
    def __init__(self, graph: dict[Identifier, Description], schema: Schema) -> None:
        self._graph, self._schema, self._specs = graph, schema, items.index_property_specs(schema)
        self._property_ids = items.list_decoded_properties(self._specs) | self._specs.keys()
        self._uses_lexicon_classes = bool(_list_class_names(graph))
        self._sitelinks = {
            subject: Sitelink(str(name), [parse_entity_id(str(badge)) for badge in page.get(_BADGE, ())])
            for page in graph.values()
            if URIRef(_ARWIKI) in page.get(f"{_SCHEMA}isPartOf", ())
            for subject, name in zip(page.get(f"{_SCHEMA}about", ()), page.get(f"{_SCHEMA}name", ()), strict=False)
        }

    def add_subject(self, batch: SourceBatch, subject: Identifier) -> None:
        description, iri = self._graph[subject], str(subject)
        entity_id = parse_entity_id(iri)
        if iri.startswith(WIKIDATA) and not is_wikidata_item(entity_id):
            return
        types = list(map(str, description.get(_TYPE, ())))
        labels = _list_texts(description, _LABEL, "ar", "mul", None)
        item = Item(
            id=entity_id,
            revision=-1,
            label=next(filter(extract_arabic_name, labels), None),
            english=next(iter(_list_texts(description, _LABEL, "en", "mul")), None),
            aliases=tuple(_list_texts(description, _ALIAS, "ar")),
            classes=tuple(name for name in self._schema.classes if _CLASS + name in types),
        )
        if entity_id.startswith(PAGE):
            item.title = normalize_title(entity_id.removeprefix(PAGE))
            item.id = PAGE + item.title
        elif sitelink := self._sitelinks.get(subject):
            items.apply_sitelink(item, sitelink)
        statements = self._read_statements(description, iri.startswith(WIKIDATA) and not self._uses_lexicon_classes)
        if not (item.label or item.title or statements or item.classes):
            return
        if isinstance(subject, BNode):
            batch.dropped["rdf subject: blank node"] += 1
            return
        equivalent_ids = (parse_entity_id(str(node)) for node in description.get(_SAME_AS, ()))
        if item_id := next(filter(is_wikidata_item, equivalent_ids), None):
            batch.merged.append((item.id, item_id))
            item.id = item_id
        for predicate in description:
            if not predicate.startswith(_METADATA_NAMESPACES) and parse_property_id(predicate) not in self._specs:
                batch.unknown[predicate.replace(PREFIXES["acq"], "acq:")] += 1
        for type_iri in types if not item.classes else ():
            if not type_iri.startswith((_WIKIBASE, PREFIXES["owl"], PREFIXES["p"])):
                batch.unknown[f"rdf:type {type_iri}"] += 1
        add_item(batch, item, statements, self._specs, self._schema)
        for claims in item.claims.values():
            claims.source = "rdf"
        batch.additions.append((item.id, encode(item)))

    def _read_statements(self, description: Description, may_be_truthy: bool) -> dict[str, list[Statement]]:
        statements: dict[str, list[Statement]] = {}
        for property_id in sorted(
            {parse_property_id(predicate).removeprefix(_P) for predicate in description} & self._property_ids
        ):
            nodes = [self._graph.get(node, {}) for node in description.get(_P + property_id, ())]
            statement_values = [value for node in nodes for value in node.get(_PS + property_id, ())]
            direct = [(value, may_be_truthy) for value in description.get(PREFIXES["wdt"] + property_id, ())]
            direct += [(value, False) for value in description.get(PREFIXES["acq"] + property_id, ())]
            statements[property_id] = [self._read_statement(node, property_id) for node in nodes]
            if not any(f"{_WIKIBASE}rank" in node for node in nodes):
                statements[property_id] += [
                    Statement(self._read_snak(value, truthy))
                    for value, truthy in direct
                    if value not in statement_values
                ]
        return statements

    def _read_statement(self, node: Description, property_id: str) -> Statement:
        rank = (
            _get_first_value(node, f"{_WIKIBASE}rank").removeprefix(_WIKIBASE).removesuffix("Rank").lower() or "normal"
        )
        qualifiers = {
            name: [self._read_snak(value) for value in node.get(_PQV + name) or values]
            for predicate, values in node.items()
            if "/" not in (name := predicate.removeprefix(_PQ))
        }
        values = node.get(_PSV + property_id) or node.get(_PS + property_id)
        return Statement(self._read_snak(values[0]) if values else Snak("novalue"), rank, qualifiers)

    def _read_snak(self, value: Identifier, may_be_truthy: bool = False) -> Snak:
        value_node = self._graph.get(value, {})
        if time := _get_first_value(value_node, f"{_WIKIBASE}timeValue"):
            precision = _get_first_value(value_node, f"{_WIKIBASE}timePrecision")
            return _make_time_snak(
                time,
                int(precision) if precision.isdigit() else 0,
                _get_first_value(value_node, f"{_WIKIBASE}timeCalendarModel"),
            )
        if _get_first_value(value_node, f"{_WIKIBASE}quantityAmount"):
            parts = {"amount": "Amount", "unit": "Unit", "upperBound": "UpperBound", "lowerBound": "LowerBound"}
            return _make_snak(
                "quantity",
                {key: _get_first_value(value_node, f"{_WIKIBASE}quantity{name}") for key, name in parts.items()},
            )
        if isinstance(value, BNode) or "/.well-known/genid/" in str(value):
            return Snak("somevalue")
        if not isinstance(value, Literal):
            return _make_snak("wikibase-entityid", {"id": parse_entity_id(str(value))})
        datatype = str(value.datatype)
        if datatype in _NUMBER_TYPES:
            # Wikidata's truthy triples give every quantity as a decimal without its unit.
            lacks_unit = may_be_truthy and datatype == f"{_XSD}decimal"
            return _make_snak("quantity", {"amount": str(value), "unit": "1" if lacks_unit else snaks.BASE_UNIT})
        if datatype in _DATE_TYPES:
            # Wikidata's truthy triples give a year as 1 January.
            year = datatype.endswith("dateTime") and "-01-01T" in str(value)
            return _make_time_snak(str(value), snaks.YEAR if year else snaks.DAY, "")
        return _make_snak("monolingualtext", {"text": str(value), "language": _get_language(value) or "ar"})


def _make_snak(value_type: str, value: dict[str, object]) -> Snak:
    return Snak("value", DataValue(value_type, msgspec.convert(value, ValueFields)))


def _make_time_snak(text: str, precision: int, calendar: str) -> Snak:
    """RDF has a year 0 and Gregorian days only, where JSON has neither."""
    if not (date_match := _DATE.match(text.removeprefix("+"))):
        return _make_snak("time", {})
    year, month, day = (*parse_date_parts(date_match[0]), 0, 0)[:3]
    if calendar.endswith(snaks.JULIAN) and precision >= snaks.DAY and day:
        try:
            year, month, day = dates.convert_to_julian(year, month, day)
        except ValueError:
            return _make_snak("time", {})
    time = f"{year - (year <= 0):+05}-{month:02}-{day:02}"
    return _make_snak("time", {"time": time, "precision": precision, "calendarmodel": calendar})


def _get_first_value(description: Description, predicate: str) -> str:
    return str(description[predicate][0]) if predicate in description else ""


def _list_texts(description: Description, predicate: str, *languages: str | None) -> list[str]:
    literals = [node for node in description.get(predicate, ()) if isinstance(node, Literal)]
    return [str(node) for language in languages for node in literals if _get_language(node) == language]


def _get_language(literal: Literal) -> str | None:
    """The primary subtag of the language tag, so that `ar-DZ` is Arabic. A transliteration (`ar-Latn`) is not."""
    if not literal.language or "-latn" in (tag := literal.language.lower()):
        return literal.language
    language = tag.partition("-")[0]
    return "ar" if language == "arb" else language
