"""Resolving the values of one property, from an item or an infobox, to entities and facts."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from acqad.arabic.dates import parse_date_parts
from acqad.arabic.mentions import extract_roots, reveals_name
from acqad.arabic.normalize import fold_text
from acqad.kg.linking.classes import CITY, select_certain_types
from acqad.kg.linking.joined import JoinedSources, Node
from acqad.kg.linking.reconciliation import SourceClaims
from acqad.kg.linking.refusals import RefusalLog
from acqad.kg.model import Entity, Fact, FactSource, Page, PropertySpec, Schema, ValueType
from acqad.kg.parsing import infobox
from acqad.kg.parsing.name_items import is_region_name
from acqad.kg.parsing.names import is_plain_text
from acqad.kg.parsing.value_classes import has_wrong_class
from acqad.kg.parsing.values import convert_to_base_unit, format_value
from acqad.kg.parsing.values.agreement import are_values_consistent
from acqad.kg.parsing.values.dates import find_year_mentions
from acqad.kg.sources.staged import Claims, ClaimValue, Item

# What exists today does not border, lie in, pay with or have for its capital what has ended.
_PRESENT_TENSE_PROPERTIES = frozenset(("P47", "P17", "P131", "P38", "P36"))
_DOUBTFUL_REASONS = frozenset(("several_values", "range", "unknown"))
_CAPITAL = "P36"
_WRONG_CLASS = "wrong class"
_CACHE_SIZE = 1 << 16
_SIGNED_TYPES = ("length", "number", "percent")
_LONG_FRACTION = re.compile(r"[1-9][\d,]*[.٫]\d{3}")


class _NodeDescription(NamedTuple):
    classes: tuple[str, ...]
    is_typed: bool
    """Its item has a value of P31."""
    is_concept: bool
    """Its item is a subclass of another."""
    is_implied_city: bool
    """It has no stated type, and its relations are those of a city."""


class ClaimResolver:
    def __init__(self, joined: JoinedSources, schema: Schema, refusals: RefusalLog) -> None:
        self._joined, self._schema, self._refusals = joined, schema, refusals
        self._describe_node = lru_cache(_CACHE_SIZE)(self._read_node_description)
        self.unwritten: dict[str, Node] = {}
        """Values that are known by a link alone."""

    def resolve_item_claims(self, entity: Entity, spec: PropertySpec, claims: Claims, *, person: bool) -> SourceClaims:
        facts: dict[str, Fact] = {}
        rejected = [(reason, "") for reason in claims.rejection_reasons] if claims.rejection_reasons else []
        is_link, source = spec.kind == "entity", claims.source
        for value in claims.values:
            if is_link:
                node = self._joined.find_node(value.value)
                if node and (node.dead or node.ended) and self._is_past(entity, spec, node):
                    continue
                reason = _check_entity_value(entity, node)
            else:
                node, reason = None, _check_literal_value(spec, value.value)
            if reason:
                rejected.append((reason, value.value))
                continue
            value_id, text = self._register_value(node) if node else _round_literal(spec.kind, value.value, spec.unit)
            if value_id not in facts:
                facts[value_id] = Fact(value_id, text, source, None, value.as_of, value.start, value.end)
        for reason, written in rejected:
            self._refusals.add(spec.id, f"{source} value", reason, written)
        has_other_values = spec.many and (claims.outranked or (claims.former and _counts_former_values(spec, person)))
        terms = claims.terms and [
            self._create_term(term, self._joined.find_node(term.value), source) for term in claims.terms
        ]
        doubtful = is_link and len(rejected) > 1
        return SourceClaims(tuple(facts.values()), bool(rejected) or has_other_values, doubtful, terms or ())

    def resolve_infobox_claims(
        self, entity: Entity, field: infobox.InfoboxField, item: SourceClaims, claims: Claims | None, *, person: bool
    ) -> SourceClaims:
        spec = field.spec
        if field.from_wikidata and claims and not _needs_rendered_names(spec, item, claims):
            return SourceClaims()
        source: FactSource = "wikidata" if field.from_wikidata else "infobox"
        facts: dict[str, Fact] = {}
        rejected: list[tuple[str, str]] = []
        doubtful = False
        for refusal in field.refused:
            confirmed = (
                fact
                for fact in item.facts
                if any(are_values_consistent(spec.kind, reading, fact.value) for reading in refusal.readings)
            )
            if fact := next(confirmed, None):
                facts[fact.value] = Fact(fact.value, fact.text, source, refusal.written, refusal.as_of)
            else:
                rejected.append((refusal.reason.replace("_", " "), refusal.written))
                doubtful |= refusal.reason in _DOUBTFUL_REASONS or bool(refusal.readings)
        for value in field.values:
            if value.end and not spec.is_cumulative():
                continue
            node = self._resolve_name(value, item) if spec.kind == "entity" else None
            if node and self._is_past(entity, spec, node):
                continue
            if reason := self._check_infobox_value(entity, field, value, node, item):
                rejected.append((reason, value.written))
                # A value of the wrong class is a misplaced link, which says nothing against the item's value.
                doubtful |= reason != _WRONG_CLASS
                continue
            value_id, text = self._register_value(node) if node else (value.value, value.text)
            # The item's value has no Arabic name, but it is not this one.
            doubtful |= bool(claims and claims.values and not item.facts and item.incomplete and value_id[0] == "Q")
            written = value.written if value.written != text else None
            facts.setdefault(value_id, Fact(value_id, text, source, written, value.as_of, value.start, value.end))
        for reason, text in rejected:
            self._refusals.add(spec.id, "infobox value", reason, text)
        terms = [
            self._create_term(value, self._joined.resolve_link(value.value) if value.linked else None, source)
            for value in field.values
            if spec.office and value.start
        ]
        # A row that is filled from Wikidata may show only the first values.
        has_other_values = spec.many and (
            field.from_wikidata or (_counts_former_values(spec, person) and self._has_former(field, item, facts))
        )
        return SourceClaims(tuple(facts.values()), bool(rejected) or has_other_values, doubtful, terms)

    def _check_infobox_value(
        self,
        entity: Entity,
        field: infobox.InfoboxField,
        value: infobox.FieldValue,
        node: Node | None,
        item: SourceClaims,
    ) -> str | None:
        """Return the reason for refusing `value`, which resolved to `node` if it is an entity."""
        spec = field.spec
        if spec.kind != "entity":
            return _check_against_lead(entity, field, value)
        if not node or node.id == entity.id:
            return "refers to itself" if node else "no link to an entity"
        if any(fact.value == node.id for fact in item.facts):
            return None
        if spec.id == _CAPITAL and self._is_settlement(entity):
            return "capital of a settlement"
        if not node.known:
            return None
        classes, is_typed, is_concept, _ = self._describe_node(node.id)
        # An item whose types give no class may be a place of a kind that the lexicon lacks, but is not a person.
        is_wrong_item = (spec.answer_type == "person" and is_typed) or (spec.answer_type != "other" and is_concept)
        return _WRONG_CLASS if has_wrong_class(spec, classes, self._schema) or (is_wrong_item and not classes) else None

    def is_city(self, entity_id: str) -> bool:
        description = self._describe_node(entity_id)
        return "city" in description.classes or description.is_implied_city

    def _is_settlement(self, entity: Entity) -> bool:
        """Whether `entity` is a city or a part of one, and not a province that has the infobox of a city."""
        is_city = any(CITY in self._schema.classes[name].items for name in entity.classes)
        return is_city and "country" not in entity.classes and not is_region_name(entity.label)

    def _read_node_description(self, entity_id: str) -> _NodeDescription:
        """Read what the item and the infobox of a linked entity state about its class."""
        record = next(self._joined.iterate_records(entity_id, entity_id))
        item, article = record.item or Item(id=entity_id), record.article
        page = article and Page(title=record.node.title or "", template=article.template, rows=article.rows)
        stated = (*(infobox.get_infobox_classes(page, self._schema) if page else ()), *item.classes)
        # A former country is still a place, so the end of the entity is ignored.
        classes = self._joined.hierarchy.classify(stated, item.types, ended=False)
        implied = () if item.has_type or stated else select_certain_types(record.implied_types, record.node.label)
        return _NodeDescription(classes, bool(item.types), item.is_subclass, CITY in implied)

    def _has_former(self, field: infobox.InfoboxField, item: SourceClaims, facts: dict[str, Fact]) -> bool:
        """Whether `field` lists a value that has ended, and that neither source gives as current."""
        current = {*facts, *(fact.value for fact in item.facts)}
        nodes = (self._resolve_name(value, item) for value in field.former)
        return any(not node or node.id not in current for node in nodes)

    def _register_value(self, node: Node) -> tuple[str, str]:
        if not node.known:
            self.unwritten[node.id] = node
        return node.id, node.label

    def _create_term(self, value: ClaimValue | infobox.FieldValue, holder: Node | None, source: FactSource) -> Fact:
        value_id, text = self._register_value(holder) if holder else ("", "")
        return Fact(value_id, text, source, start=value.start, end=value.end)

    def _is_past(self, entity: Entity, spec: PropertySpec, value: Node) -> bool:
        if (spec.office and value.dead) or (value.ended and not entity.ended and spec.id in _PRESENT_TENSE_PROPERTIES):
            self._refusals.add(spec.id, "fact", "the value has ended or died", value.label)
            return True
        return False

    def _resolve_name(self, value: infobox.FieldValue, item: SourceClaims) -> Node | None:
        """Where a link leads. A bare name, or a link to no known page, can only confirm the item's value."""
        node = self._joined.resolve_link(value.value) if value.linked else None
        if (node and node.known) or not item.facts:
            return node
        name = node.label if node else value.text
        matches = [
            fact
            for fact in item.facts
            if fold_text(fact.text) == fold_text(name) or self._joined.has_alias(fact.value, name)
        ]
        if not matches and not node and len(name.split()) == 1:
            # مصري for مصر
            matches = [fact for fact in item.facts if reveals_name(extract_roots(name), fact.text)]
        return self._joined.find_node(matches[0].value) if len(matches) == 1 else node


def _counts_former_values(spec: PropertySpec, is_person: bool) -> bool:
    """Whether an ended value is still an answer, as an earlier spouse or director is and an earlier currency is not."""
    return is_person or spec.answer_type == "person"


def _needs_rendered_names(spec: PropertySpec, item: SourceClaims, claims: Claims) -> bool:
    """Whether `claims` are unqualified and only lack the Arabic names of their values, which a rendered row gives."""
    is_unqualified = bool(claims.values) and not (
        claims.rejection_reasons or claims.has_no_value or claims.former or claims.outranked
    )
    return spec.kind == "entity" and is_unqualified and not item.facts and item.incomplete


def _check_against_lead(entity: Entity, field: infobox.InfoboxField, value: infobox.FieldValue) -> str | None:
    """Return the reason for refusing a literal `value` that may have lost its era or its "circa"."""
    if field.spec.kind != "date":
        is_round = field.spec.kind == "count" and value.value.endswith("00")
        return "possibly approximate" if field.from_wikidata and is_round else None
    year, *month_and_day = parse_date_parts(value.value)
    if len(month_and_day) == 2:
        return None
    mentions = find_year_mentions(" ".join(entity.lead), abs(year))
    if mentions and "exact" not in mentions:
        return f"{min(mentions)} in the lead"
    # A rendered row shows a date without its qualifiers.
    return "possibly approximate" if field.from_wikidata and not mentions else None


def _check_entity_value(entity: Entity, value: Node | None) -> str | None:
    return "no Arabic name" if not value else "refers to itself" if value.id == entity.id else None


def _check_literal_value(spec: PropertySpec, value: str) -> str | None:
    if spec.kind == "text":
        return None if is_plain_text(value) else "not plain text"
    if spec.kind == "date":
        return None
    min_value, max_value = spec.plausible or (float("-inf") if spec.kind in _SIGNED_TYPES else 0, float("inf"))
    return None if min_value <= float(value) <= max_value else "implausible"


@lru_cache(_CACHE_SIZE)
def _round_literal(kind: ValueType, value: str, unit: str | None) -> tuple[str, str]:
    """A literal and its text. Wikidata's 82.27317 years come from a spreadsheet, and nobody would answer so."""
    text = format_value(kind, value, unit)
    if kind != "text" and _LONG_FRACTION.search(text):
        value = convert_to_base_unit(
            kind, Decimal(f"{Decimal(value) / Decimal(convert_to_base_unit(kind, Decimal(1), unit)):.2f}"), unit
        )
        text = format_value(kind, value, unit)
    return value, text
