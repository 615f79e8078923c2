"""Merging a page and its item into an `Entity`."""

from collections import Counter
from functools import cache

from acqad.arabic.grammar import Gender
from acqad.arabic.normalize import clean_text, fold_text
from acqad.kg.linking.classes import LANGUAGE, get_classifier, is_concept, select_certain_types
from acqad.kg.linking.events import has_taken_place
from acqad.kg.linking.joined import JoinedRecord, JoinedSources, NameUsage, Node
from acqad.kg.linking.reconciliation import (
    DISAGREEMENT,
    ReconciledFacts,
    SourceClaims,
    reconcile_facts,
    reconcile_terms,
)
from acqad.kg.linking.refusals import RefusalLog
from acqad.kg.linking.source_claims import ClaimResolver
from acqad.kg.linking.venues import LOCATION, HostCityResolver
from acqad.kg.model import COUNTRY, Entity, Fact, Page, PropertySpec, Schema
from acqad.kg.parsing import infobox
from acqad.kg.parsing.names import extract_arabic_name, list_language_forms
from acqad.kg.sources.staged import Claims, Item

MAX_ALIASES = 12

_GENDER_ROWS = frozenset(("الجنس", "جنس", "gender", "sex"))
_GENDERS: dict[str, Gender] = {"ذكر": "m", "انثي": "f", "male": "m", "female": "f"}
_NO_CLAIMS = SourceClaims()
_NO_ITEM = Item(id="")


class Merger:
    def __init__(self, joined: JoinedSources, schema: Schema) -> None:
        self.refusals, self.unknown = RefusalLog(), Counter[str]()
        self.resolver = ClaimResolver(joined, schema, self.refusals)
        self._joined, self._schema, self._classifier = joined, schema, get_classifier(schema)
        self._specs, self._classify = cache(self._select_specs), joined.hierarchy.classify
        self._host_cities = HostCityResolver(joined, self.resolver.is_city)
        self._curated: dict[str, dict[str, list[Fact]]] = {}
        for statement in schema.curated:
            if node := joined.resolve_link(statement.title):
                fact = Fact(statement.text, statement.text, "curated")
                self._curated.setdefault(node.id, {}).setdefault(statement.property, []).append(fact)

    def merge_entity(self, record: JoinedRecord) -> Entity:
        """The entity's lead is set only if its facts depend on it. See `JoinedSources.read_lead`."""
        node, item, article, implied = record.node, record.item, record.article, record.implied_types
        entity, page = Entity(id=node.id, label=node.label, ended=bool(node.ended), title=node.title), None
        if article:
            entity.revision = article.revision
            entity.title = None if article.is_table_row else node.title
            if article.template or article.rows:
                page = Page(title=node.title or "", template=article.template, rows=article.rows)
        if not (item or page or implied or self._joined.has_additions or node.id in self._curated):
            entity.aliases = self._select_aliases(node, _NO_ITEM, implied)
            self.mark_shared_name(entity, node, record.name_usage)
            return entity
        if item and item.revision > 0:
            entity.item_revision = item.revision
        item = item or Item(id=node.id)
        if self._joined.has_additions:
            self._apply_additions(node, item)
        stated = (*(infobox.get_infobox_classes(page, self._schema) if page else ()), *item.classes)
        types = item.types if item.has_type or stated else select_certain_types(implied, node.label)
        entity.classes = classes = self._classify(stated, tuple(types), ended=entity.ended)
        is_person = not self._classifier.people.isdisjoint(classes)
        entity.aliases = self._select_aliases(node, item, implied)
        entity.gender = _resolve_gender(item, page) if is_person else item.gender
        self.mark_shared_name(entity, node, record.name_usage)
        fields: dict[str, infobox.InfoboxField] = {}
        if page and page.rows:
            entity.lead = self._joined.read_lead(record)
            parsed = infobox.read_fields(page, classes, self._schema)
            fields = parsed.fields
            self.unknown.update(name for name in parsed.unknown if not (is_person and name.lower() in _GENDER_ROWS))
        specs = self._specs(classes)
        if LOCATION in specs and "city" in specs[LOCATION].to:
            entity.lead = self._joined.read_lead(record)
            self._host_cities.replace_venues(entity, item)
        for property_id in sorted(filter(specs.__contains__, {*item.claims, *fields})):
            self._add_property(
                entity, specs[property_id], fields.get(property_id), item.claims.get(property_id), is_person=is_person
            )
        if not classes and COUNTRY in entity.facts and is_concept(item, implied):
            self.refusals.add(COUNTRY, "fact", "the country of a concept", _join_texts(entity.facts.pop(COUNTRY)))
        for property_id, facts in self._curated.get(node.id, {}).items():
            entity.facts[property_id] = tuple(
                {fact.value: fact for fact in (*entity.facts.get(property_id, ()), *facts)}.values()
            )
        for name in classes:
            class_spec = self._schema.classes[name]
            if class_spec.held_until and entity.facts:
                entity.lead = self._joined.read_lead(record)
                if not has_taken_place(entity, class_spec, item.types):
                    for property_id, values in entity.facts.items():
                        reason = "the event is not known to have taken place"
                        self.refusals.add(property_id, "fact", reason, _join_texts(values))
                    entity.facts, entity.terms = {}, {}
        return entity

    def list_stubs(self) -> list[Entity]:
        """An entity with only a name for each value, of the entities merged so far, that is known by a link alone."""
        stubs = []
        for node in self.resolver.unwritten.values():
            stubs.append(stub := Entity(id=node.id, label=node.label, title=node.title))
            self.mark_shared_name(stub, node, self._joined.read_name_usage(node))
        return stubs

    def mark_shared_name(self, entity: Entity, node: Node, usage: NameUsage) -> None:
        entity.ambiguous = bool(node.is_underspecified) or usage.has_namesake
        if usage.has_namesake or usage.has_disambiguation_page:
            entity.has_disambiguation_page = usage.has_disambiguation_page
            entity.primary_topic = bool(node.title) and not node.is_underspecified and not usage.has_no_primary_topic
            # No reader takes مصر for anything but the country, although the page مصر (توضيح) exists.
            entity.ambiguous |= not entity.primary_topic or self._classifier.unmistakable.isdisjoint(entity.classes)

    def _apply_additions(self, node: Node, item: Item) -> None:
        """Apply the user's RDF to `item`. Its claims of a property replace Wikidata's."""
        for addition in self._joined.list_additions(node):
            item.claims |= addition.claims
            item.classes += addition.classes
            item.types += addition.types
            item.has_type |= addition.has_type
            item.gender = addition.gender or item.gender

    def _select_specs(self, classes: tuple[str, ...]) -> dict[str, PropertySpec]:
        return {spec.id: spec for spec in reversed(self._schema.properties) if spec.fits(classes)}

    def _select_aliases(self, node: Node, item: Item, implied: list[str]) -> tuple[str, ...]:
        language = node.label.startswith("اللغة ") or LANGUAGE in implied
        if not (language or item.aliases) and node.title in (node.label, None) and item.label in (node.label, None):
            return ()
        forms = [extract_arabic_name(node.title), *(list_language_forms(node.label) if language else ())]
        # Without its suffix, an alias is the name of something else.
        names = [*forms, *(clean_text(text) for text in (item.label, *item.aliases) if text and text != node.label)]
        distinct: dict[str, str] = {}
        for name in names:
            if name and name != node.label and extract_arabic_name(name) == name and _is_usable_alias(name, node.label):
                distinct.setdefault(fold_text(name), name)
        unique_names = [name for name in distinct.values() if not self._joined.is_name_of_other(name, node.id)]
        return tuple(unique_names[:MAX_ALIASES])

    def _add_property(
        self,
        entity: Entity,
        spec: PropertySpec,
        field: infobox.InfoboxField | None,
        claims: Claims | None,
        *,
        is_person: bool,
    ) -> None:
        # A former spouse or citizenship still answers a question, so the current values are not the whole list.
        includes_former_values = is_person or entity.ended or spec.lasting
        item_claims = (
            self.resolver.resolve_item_claims(entity, spec, claims, person=includes_former_values)
            if claims
            else _NO_CLAIMS
        )
        infobox_claims = (
            self.resolver.resolve_infobox_claims(entity, field, item_claims, claims, person=includes_former_values)
            if field
            else _NO_CLAIMS
        )
        denied = claims and claims.has_no_value and infobox_claims.facts
        result = (
            ReconciledFacts((), True, DISAGREEMENT) if denied else reconcile_facts(spec, infobox_claims, item_claims)
        )
        facts, partial, reason = result.facts, result.partial, result.reason
        if facts and spec.lasting and not spec.many and claims and claims.former and not claims.outranked:
            facts, partial, reason = (), True, "it had another value before"
        if facts and entity.label in spec.contested:
            facts, partial, reason = (), True, "contested"
        if reason:
            stated = (claims.facts for claims in (infobox_claims, item_claims) if claims.facts)
            written = "; ".join(f"{values[0].source}: {_join_texts(values)}" for values in stated)
            self.refusals.add(spec.id, "fact", reason, written)
        if facts:
            entity.facts[spec.id] = facts
        if partial:
            entity.partial += (spec.id,)
        if spec.office and (terms := reconcile_terms(infobox_claims.terms, item_claims.terms, facts)):
            entity.terms[spec.id] = terms


def _join_texts(facts: tuple[Fact, ...]) -> str:
    return "، ".join(fact.text for fact in facts)


def _is_usable_alias(alias: str, label: str) -> bool:
    """Wikidata's aliases are for searching, and so include initials (م.م), adjectives (برازيلي) and respellings."""
    alias, label = fold_text(alias), fold_text(label)
    stem = label.removeprefix("ال").removesuffix("يا").removesuffix("ا")
    initials = all(len(word) == 1 for word in alias.replace(".", " ").split())
    return alias != label and not initials and alias.removeprefix("ال") not in (f"{stem}ي", f"{stem}يه")


def _resolve_gender(item: Item, page: Page | None) -> Gender | None:
    if not page:
        return item.gender
    rows = [row for row in page.rows if row.name.lower() in _GENDER_ROWS]
    stated = {item.gender, *(_GENDERS.get(fold_text(cell.text)) for row in rows for cell in row.cells)} - {None}
    return stated.pop() if len(stated) == 1 else None
