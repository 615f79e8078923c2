"""The task of a worker: all the work on the texts of a batch of entities."""

import io
from collections.abc import Iterable, Sequence
from itertools import batched, pairwise

import msgspec
import numpy as np
import pyarrow as pa
from msgspec import Struct

from acqad.arabic.tokens import tokenize
from acqad.arabic.word_hashes import hash_words
from acqad.dataset.keys import hash_text
from acqad.dataset.reader import pause_garbage_collection
from acqad.generators.evidence import CACHED_LEAD_COUNT, find_gaps
from acqad.generators.index.fact_rules import FactRules
from acqad.generators.index.namesakes import NamesakeKeys
from acqad.generators.index.node_flags import NodeFlagger
from acqad.generators.index.records import EntityRecord, build_record_table
from acqad.generators.paragraphs import MAX_LEAD_SENTENCES, ParagraphWriter
from acqad.generators.sources import SourcePaths, open_sources
from acqad.kg.model import Entity
from acqad.kg.store.graph import Graph
from acqad.queries.lexicon import Lexicon

_encode_entity = msgspec.msgpack.Encoder().encode
_encode_paragraph = msgspec.json.Encoder().encode


class BatchTask(Struct):
    sources: SourcePaths
    id_range: tuple[str, str] | None = None
    entity_ids: tuple[str, ...] = ()
    """Without `id_range`, the batch has those of these entities that the graph has."""
    node_ids: frozenset[str] = frozenset()
    """These are nodes even if they have no facts."""


class EntityBatch(Struct):
    records: pa.Table
    entity_data: bytes
    paragraph_data: bytes
    words: bytes
    """The arrays of the texts' `HashedWords`, one after another in NumPy's format."""


@pause_garbage_collection()
def describe_batch(task: BatchTask) -> EntityBatch:
    graph, lexicon = open_sources(task.sources)
    if task.id_range:
        graph.map_articles()
    entities = graph.iterate_entities(*task.id_range) if task.id_range else map(graph.find_entity, task.entity_ids)
    return _BatchWriter(graph, lexicon).write_batch(filter(None, entities), task.node_ids)


class _BatchWriter:
    def __init__(self, graph: Graph, lexicon: Lexicon) -> None:
        self._rules, self._flagger = FactRules(graph, lexicon), NodeFlagger(lexicon)
        self._namesakes, self._writer = NamesakeKeys(lexicon), ParagraphWriter(lexicon)
        self._property_ids = 2 * list(lexicon.by_id)
        self._texts: list[str] = []
        self._entity_data, self._paragraph_data = list[bytes](), list[bytes]()

    def write_batch(self, entities: Iterable[Entity], node_ids: frozenset[str]) -> EntityBatch:
        records: list[EntityRecord] = []
        for some in batched(entities, CACHED_LEAD_COUNT, strict=False):
            records += self._write_entities(some, node_ids)
        text_bounds = np.cumsum([0, *(record.text_count for record in records)])
        words, word_file = hash_words(self._texts), io.BytesIO()
        for array in words:
            np.save(word_file, array)
        stem_keys = words.stem_keys.tobytes()
        key_bounds = words.stem_keys.itemsize * np.append(0, np.cumsum(words.counts))[text_bounds]
        for record, (start, end) in zip(records, pairwise(key_bounds.tolist()), strict=True):
            record.stem_keys = stem_keys[start:end]
        entity_data, paragraph_data = b"".join(self._entity_data), b"".join(self._paragraph_data)
        return EntityBatch(build_record_table(records), entity_data, paragraph_data, word_file.getvalue())

    def _write_entities(self, entities: Sequence[Entity], node_ids: frozenset[str]) -> list[EntityRecord]:
        """Each step runs on all `entities` before the next, which keeps its code and data in the processor's cache."""
        records = [EntityRecord(entity.id, *self._namesakes.compute_keys(entity)) for entity in entities]
        for record, entity in zip(records, entities, strict=True):
            record.is_subject = bool(entity.facts or entity.terms)
            record.is_node = record.is_subject or entity.id in node_ids
        nodes = [entity for record, entity in zip(records, entities, strict=True) if record.is_node]
        gap_masks = [sum(1 << index for index in find_gaps(each) if index < MAX_LEAD_SENTENCES) for each in nodes]
        facts = self._rules.describe_facts(nodes, gap_masks)
        flags = list(map(self._flagger.compute_flags, nodes, gap_masks, strict=True))
        node_fields = zip(gap_masks, facts, flags, strict=True)
        for record, entity in zip(records, entities, strict=True):
            if record.is_node:
                record.gap_mask, record.facts, record.flags = next(node_fields)
                self._write_node(record, entity)
            elif entity.lead:
                self._texts.append(" ".join(entity.lead))
                record.text_count = 1
        return records

    def _write_node(self, record: EntityRecord, entity: Entity) -> None:
        record.hash, record.name = hash_text(entity.id), " ".join(tokenize(entity.label))
        record.aliases, record.classes = entity.aliases, entity.classes
        boxes, numbers = [self._writer.write_infobox(entity)], {fact.property for fact in record.facts if fact.has_box}
        boxes += [self._writer.write_property_box(entity, self._property_ids[number]) for number in sorted(numbers)]
        self._texts += [" ".join(entity.lead), *[box.text for box in boxes]]
        lead = self._writer.write_lead(entity, record.gap_mask)
        paragraphs = list(map(_encode_paragraph, (lead, *boxes)))
        self._paragraph_data += paragraphs
        is_lead_whole = len(lead.sentences) == len(entity.lead)
        self._entity_data.append(_encode_entity(msgspec.structs.replace(entity, lead=()) if is_lead_whole else entity))
        record.text_count, record.paragraph_sizes = len(paragraphs), tuple(map(len, paragraphs))
        record.entity_size = len(self._entity_data[-1])
