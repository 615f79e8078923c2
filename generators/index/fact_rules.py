"""The rules that one entity's own data decides: which of its facts may serve in a step, and which sentence states each.

This runs on workers. `fact_tables` applies the rules that need other entities' facts.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain

from acqad.arabic.mentions import contains_mention, normalize_for_search
from acqad.dataset.keys import hash_fact
from acqad.dataset.rejections import Reason
from acqad.generators.evidence import find_evidence, is_contradicted
from acqad.generators.evidence.dates import parse_fact_date
from acqad.generators.index.founding_dates import has_rival_founding
from acqad.generators.index.records import FactRecord
from acqad.generators.index.tables import FactFlag
from acqad.generators.paragraphs import MAX_LEAD_SENTENCES, list_intact_sentences
from acqad.generators.rejections import encode_reason
from acqad.generators.rendering.remakes import may_have_namesake_film
from acqad.kg.model import Entity, Fact
from acqad.kg.store.graph import Graph
from acqad.kg.wikidata.items import DIED
from acqad.queries.lexicon import FOUNDED, RECORD, RELEASED, Lexicon
from acqad.queries.lexicon.entries import Property

_GLOSS = re.compile(r"[()\[\],،/]| أو ال")
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
_CODES = {reason: encode_reason(reason) for reason in (None, *Reason)}

type _FactList = tuple[list[FactRecord], Entity, Property, list[Entity], int | None]
"""The records of one property of an entity, their values, and the entity's gap mask if its lead is usable."""


def reduce_to_value(entity: Entity) -> Entity:
    """Return all that the rules may know of an entity that a fact links to. An update of an index relies on that."""
    return Entity(id=entity.id, label=entity.label, aliases=entity.aliases, classes=entity.classes)


class FactRules:
    def __init__(self, graph: Graph, lexicon: Lexicon) -> None:
        self._property_numbers = {property_id: number for number, property_id in enumerate(lexicon.by_id)}
        self._entry_numbers = {id(entry): number for number, entry in enumerate(lexicon.properties.values())}
        self._find_entry = cache(lexicon.get_property)
        self._read_value = cache(lambda entity_id: reduce_to_value(graph.entity(entity_id)))

    def describe_facts(self, entities: Sequence[Entity], gap_masks: Sequence[int]) -> list[list[FactRecord]]:
        """Return the records of each entity."""
        all_records: list[list[FactRecord]] = [[] for _ in entities]
        lists: defaultdict[int, list[_FactList]] = defaultdict(list)
        for entity, gap_mask, entity_records in zip(entities, gap_masks, all_records, strict=True):
            usable_gap_mask = gap_mask if _is_lead_usable(entity, gap_mask) else None
            for are_terms, facts_by_property in enumerate((entity.facts, entity.terms)):
                for property_id, facts in facts_by_property.items():
                    if entry := self._find_entry(entity.classes, property_id):
                        values = [self._read_value(fact.value) for fact in facts] if entry.kind == "entity" else []
                        records = [self._make_record(entity, entry, fact) for fact in facts]
                        entity_records += records
                        if are_terms:
                            self._apply_term_rules(records, entity, entry, values)
                        else:
                            lists[id(entry)].append((records, entity, entry, values, usable_gap_mask))
        # The lists of one property run the same code on the same word lists, which then stay in the processor's cache.
        for records, entity, entry, values, usable_gap_mask in chain.from_iterable(lists.values()):
            _apply_rules(records, entity, entry, values)
            if usable_gap_mask is not None:
                _add_evidence(records, entity, entry, values, usable_gap_mask)
        return all_records

    def _make_record(self, entity: Entity, entry: Property, fact: Fact) -> FactRecord:
        is_link = entry.kind == "entity"
        record = FactRecord(
            self._property_numbers[entry.id],
            self._entry_numbers[id(entry)],
            fact.value if is_link else "",
            "" if is_link else fact.text,
            hash_fact(entity.id, entry.id, fact.value),
            year=parse_fact_date(fact.as_of)[0] if fact.as_of else 0,
        )
        if entry.kind == "date":
            record.number, month, day = (*parse_fact_date(fact.value), 0, 0)[:3]
            record.month_day = 100 * month + day
        elif not is_link and entry.category == "quantity":
            record.number = float(fact.value)
        return record

    def _apply_term_rules(
        self, records: list[FactRecord], entity: Entity, entry: Property, values: Sequence[Entity]
    ) -> None:
        for index, record in enumerate(records):
            record.property += len(self._property_numbers)
            record.value_code = encode_reason(_check_values(entity, entry, values[index : index + 1]))
            record.has_box = True


def _is_lead_usable(entity: Entity, gap_mask: int) -> bool:
    lead = " ".join(list_intact_sentences(entity, gap_mask))
    return entity.label in lead or contains_mention(normalize_for_search(lead), normalize_for_search(entity.label))


def _apply_rules(records: list[FactRecord], entity: Entity, entry: Property, values: Sequence[Entity]) -> None:
    facts = entity.facts[entry.id]
    subject_reason = _check_subject(entity, entry, facts)
    has_other_value = not subject_reason and is_contradicted(entity, entry, facts, values)
    # Where several values are normal, another one in the lead shows only that the graph's list is incomplete.
    if has_other_value and not entry.many:
        subject_reason = Reason.CONTRADICTED
    # An infobox lists all the values of a `complete` property. Wikidata may have some, or some of another sort.
    is_listed = {fact.source for fact in facts} <= {"infobox", "both"}
    is_incomplete = has_other_value or entry.id in entity.partial or (entry.complete and not is_listed)
    has_several = len(facts) > 1 or is_incomplete
    values_reason = _check_values(entity, entry, values)
    value_reason = Reason.SEVERAL_ANSWERS if has_several or entry.id == RECORD else values_reason
    list_reason = values_reason if entry.complete and not is_incomplete else Reason.INCOMPLETE_LIST
    is_invertible = bool(entry.inverse or entry.id == RECORD) and entry.id not in entity.terms
    is_inverse_unique = is_invertible and not (values and has_several)
    flags = FactFlag.INCOMPLETE * is_incomplete | FactFlag.COMPLETE_PROPERTY * entry.complete
    for index, record in enumerate(records):
        own_reason = _check_values(entity, entry, values[index : index + 1]) if len(values) > 1 else values_reason
        record.value_code = _CODES[subject_reason or value_reason]
        record.list_code = _CODES[subject_reason or list_reason]
        record.clue_code = _CODES[subject_reason or own_reason]
        record.subject_code = _CODES[subject_reason or (own_reason if is_inverse_unique else Reason.SEVERAL_SUBJECTS)]
        record.flags = flags | FactFlag.CORROBORATED * (facts[index].source in ("both", "curated"))
        record.has_box, record.is_listed = entry.complete or is_invertible, is_listed


def _check_subject(entity: Entity, entry: Property, facts: Sequence[Fact]) -> Reason | None:
    if entity.ended and not entry.lasting:
        return Reason.SUBJECT_ENDED
    if entry.since and any(parse_fact_date(death.value)[0] < entry.since for death in entity.facts.get(DIED, ())):
        return Reason.ANACHRONISM
    # A question names such a film by its year, and so cannot ask for that.
    if entry.id == RELEASED and may_have_namesake_film(entity):
        return Reason.SHARED_NAME
    if entry.id == FOUNDED and has_rival_founding(entity, parse_fact_date(facts[0].value)[0]):
        return Reason.CONTESTED
    # Wikidata has numbered these years in two ways, which are one apart.
    if entry.kind == "date" and facts[0].value.startswith("-") and facts[0].source == "wikidata":
        return Reason.UNCONFIRMED_BCE
    return None


def _check_values(entity: Entity, entry: Property, values: Sequence[Entity]) -> Reason | None:
    is_glossed, is_cycle = _has_gloss(entity.label), False
    for value in values:
        if entry.to and set(entry.to).isdisjoint(value.classes):
            return Reason.WRONG_CLASS
        is_glossed |= _has_gloss(value.label)
        is_cycle |= value.id == entity.id
    return Reason.GLOSSED_NAME if is_glossed else Reason.CYCLE if is_cycle else None


@lru_cache(1 << 12)
def _has_gloss(label: str) -> bool:
    return bool(_GLOSS.search(label))


def _has_value(sentence: str, facts: Sequence[Fact]) -> bool:
    """Return whether `sentence` has the last number of each of `facts`: the year of a date, or a record's mark."""
    return all(number in sentence for fact in facts for number in _NUMBER.findall(fact.text)[-1:])


def _add_evidence(
    records: list[FactRecord], entity: Entity, entry: Property, values: Sequence[Entity], gap_mask: int
) -> None:
    for index, (record, fact) in enumerate(zip(records, entity.facts[entry.id], strict=True)):
        evidence = find_evidence(entity, entry, fact, values[index] if values else None)
        if evidence and evidence.sentence_index < MAX_LEAD_SENTENCES:
            sentence = entity.lead[evidence.sentence_index]
            if entry.identified_by and not _has_value(sentence, entity.facts.get(entry.identified_by, ())):
                continue
            record.sentence = (~gap_mask % (1 << evidence.sentence_index)).bit_count()
            record.mention = "" if evidence.mention == fact.text else evidence.mention
            record.flags |= (
                int(FactFlag.IN_LEAD)
                | FactFlag.DERIVED_MENTION * evidence.is_derived
                | FactFlag.PARTIAL_MENTION * evidence.is_partial
                | FactFlag.SENTENCE_HAS_YEAR * (record.year > 0 and str(record.year) in sentence)
                | FactFlag.SENTENCE_HAS_SUBJECT * (entity.label in sentence)
            )
