"""Serialising entities as N-Triples."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache
from json.encoder import encode_basestring

from acqad.arabic.dates import parse_date_parts
from acqad.kg.iris import PREFIXES, make_entity_iri, make_property_iri
from acqad.kg.model import Entity, Fact, PropertySpec, ValueType
from acqad.kg.parsing import dates

_TYPE, _LABEL, _ALIAS = f"<{PREFIXES['rdf']}type>", f"<{PREFIXES['rdfs']}label>", f"<{PREFIXES['skos']}altLabel>"
_CLASS, _XSD, _P, _PS, _PQ, _META = (PREFIXES[name] for name in ("class", "xsd", "p", "ps", "pq", "meta"))
_DATE_TYPES = ("gYear", "gYearMonth", "date")
_STATEMENT = PREFIXES["statement"]
_INSTANCE_OF, _SUBCLASS_OF = f"<{_META}instanceOf>", f"<{_META}subclassOf>"


class TripleSerializer:
    """Serialises entities, and collects the statement nodes that they refer to.

    To keep the store small, a fact that is Wikidata's and undated has no statement node, and facts with equal value
    and provenance share one.
    """

    def __init__(self, specs: Iterable[PropertySpec]) -> None:
        specs = list(specs)
        self._value_types = {spec.id: spec.kind for spec in specs}
        self._office_ids = {spec.id for spec in specs if spec.office}
        self._fact_predicates: dict[tuple[str, Fact], list[str]] = {}
        self.statements: dict[bytes, str] = {}
        """The triples of each statement node that has been referred to, by its hash, and of each subclass edge."""

    def serialize_entity(self, entity: Entity, english_label: str | None = None) -> str:
        """The triples whose subject is `entity`."""
        pairs = [f"{_LABEL} {_serialize_string(entity.label)}@ar"]
        if english_label:
            pairs.append(f"{_LABEL} {_serialize_string(english_label)}@en")
        if entity.aliases:
            pairs += [f"{_ALIAS} {_serialize_string(alias)}@ar" for alias in entity.aliases]
        if entity.classes:
            pairs += [f"{_TYPE} <{_CLASS}{name}>" for name in entity.classes]
        if entity.facts or entity.terms:
            self._add_facts(entity, pairs)
        return _join_triples(f"<{make_entity_iri(entity.id)}>", pairs)

    def _add_facts(self, entity: Entity, pairs: list[str]) -> None:
        pairs += _serialize_revisions(entity)
        for property_id, facts in entity.facts.items():
            for fact in facts:
                pairs += self._fact_predicates.get((property_id, fact)) or self._serialize_fact(property_id, fact)
        for property_id, terms in entity.terms.items():
            for term in dict.fromkeys(terms):
                value = _serialize_value(self._value_types[property_id], term.value)
                pairs.append(f"<{_P}{property_id}> {self._add_statement(property_id, term, value, entity.id)}")

    def add_subclass(self, type_id: str, parent_id: str) -> None:
        triple = f"<{make_entity_iri(type_id)}> {_SUBCLASS_OF} <{make_entity_iri(parent_id)}> .\n"
        self.statements[f"{type_id} {parent_id}".encode()] = triple

    def _serialize_fact(self, property_id: str, fact: Fact) -> list[str]:
        """The predicate and object of the direct triple, and of any link to a statement node."""
        value = _serialize_value(self._value_types.get(property_id, "text"), fact.value)
        pairs = [f"<{make_property_iri(property_id)}> {value}"]
        if fact.source != "wikidata" or fact.as_of or fact.start or fact.end or fact.written:
            # For an office, `p:` leads to dated terms only.
            predicate = f"{_META}currentStatement" if property_id in self._office_ids else _P + property_id
            pairs.append(f"<{predicate}> {self._add_statement(property_id, fact, value)}")
        self._fact_predicates[property_id, fact] = pairs
        return pairs

    def _add_statement(self, property_id: str, fact: Fact, value: str, owner_id: str = "") -> str:
        """Return the statement node of `fact`. With `owner_id`, no other entity shares the node."""
        pairs = [f"<{_PS}{property_id}> {value}", f'<{_META}source> "{fact.source}"']
        for qualifier, date in (("P585", fact.as_of), ("P580", fact.start), ("P582", fact.end)):
            if date:
                pairs.append(f"<{_PQ}{qualifier}> {_serialize_date(date)}")
        if fact.written or (fact.source in ("infobox", "both") and not owner_id):
            pairs.append(f"<{_META}written> {_serialize_string(fact.written or fact.text)}")
        key = hashlib.blake2b("\n".join((owner_id, *pairs)).encode(), digest_size=12).digest()
        node = f"<{_STATEMENT}s{key.hex()}>"
        self.statements[key] = _join_triples(node, pairs)
        return node


def serialize_types(entity_id: str, types: Iterable[str]) -> str:
    pairs = [f"{_INSTANCE_OF} <{make_entity_iri(type_id)}>" for type_id in dict.fromkeys(types)]
    return _join_triples(f"<{make_entity_iri(entity_id)}>", pairs)


def _serialize_revisions(entity: Entity) -> list[str]:
    pairs = []
    if entity.revision and entity.title:
        pairs.append(f"<{_META}pageTitle> {_serialize_string(entity.title)}")
        pairs.append(f"<{_META}pageRevision> {_serialize_value('count', str(entity.revision))}")
    if entity.item_revision:
        pairs.append(f"<{_META}itemRevision> {_serialize_value('count', str(entity.item_revision))}")
    return pairs


def _join_triples(subject: str, pairs: list[str]) -> str:
    return f"{subject} {f' .\n{subject} '.join(pairs)} .\n"


def _serialize_string(text: str) -> str:
    """Every JSON escape sequence is valid in N-Triples too."""
    return encode_basestring(text)


@lru_cache(maxsize=1 << 16)
def _serialize_date(date: str) -> str:
    year, *month_and_day = parse_date_parts(date)
    # XML Schema has a year 0, which is 1 BCE.
    iso_date = dates.format_iso_date(year + (year < 0), *month_and_day)
    return f'"{iso_date}"^^<{_XSD}{_DATE_TYPES[len(month_and_day)]}>'


def _serialize_value(value_type: ValueType, value: str) -> str:
    if value_type == "entity":
        return f"<{make_entity_iri(value)}>"
    if value_type == "text":
        return _serialize_string(value)
    if value_type == "date":
        return _serialize_date(value)
    return f'"{value}"^^<{_XSD}{"decimal" if "." in value or len(value) > 18 else "integer"}>'
