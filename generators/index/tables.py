"""The stored index. Every table is a memory-mapped NumPy array, so opening it reads almost nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntFlag
from functools import cached_property
from pathlib import Path
from typing import Any, get_type_hints

import msgspec
import numpy as np
from msgspec import Struct

from acqad.dataset.keys import hash_text
from acqad.generators.columns import Column, Mask, expand_ranges, find_ranges, is_in_sorted
from acqad.generators.paragraphs import Paragraph
from acqad.kg.model import Entity
from acqad.runtime.errors import AcqadError

DIRECTORY_NAME = "index"
HEADER_NAME = "header.json"
NODES_PER_SEARCH = 50
"""One binary search of the facts takes as long as filling a look-up table for this many nodes."""
POSTINGS_IN_A_SEARCH = 1_000_000
"""Bounds memory use."""

_decode_entity = msgspec.msgpack.Decoder(Entity).decode
_decode_paragraph = msgspec.json.Decoder(Paragraph).decode
_decode_sentences = msgspec.json.Decoder(tuple[msgspec.Raw, tuple[str, ...]]).decode


class NodeFlag(IntFlag):
    CLEAR_NAME = 1
    """A question can name it beyond doubt."""
    REGION = 2
    PRIMARY_TOPIC = 4
    """Its article has the bare name as its title, so a link to that name means it."""
    NAMED_IN_LEAD = 8
    """A sentence of its lead has its label verbatim."""
    REVEALS_HOME = 16
    """Its name contains that of a place in its home region, or its lead defines it as a ruler."""
    UNIDENTIFIED = 32
    """Its name is generic, misspelt or in foreign letters, or it is a person of whom nothing says who they are."""
    INDISTINCT = 64
    """A person with no descriptor, no surname or a common one, whom a reader may take for a namesake."""
    LACKS_INTRODUCTION = 128
    """A person with no descriptor that is specific enough to introduce them."""


class FactFlag(IntFlag):
    IN_LEAD = 1
    DERIVED_MENTION = 2
    PARTIAL_MENTION = 4
    SENTENCE_HAS_YEAR = 8
    SENTENCE_HAS_SUBJECT = 16
    INCOMPLETE = 32
    """The subject has more values of the property than the graph holds."""
    COMPLETE_PROPERTY = 64
    CORROBORATED = 128
    """Two sources give it, or a curated list does."""


class IndexHeader(Struct):
    key: str
    properties: list[str]
    """Property `i` has this id. Property `i + len(properties)` holds its terms of office."""
    entries: list[str]
    class_sets: list[tuple[str, ...]]
    name_count: int


class StringColumn(Struct):
    offsets: Column
    data: Column

    def get(self, index: int) -> str:
        return str(self.data.data[self.offsets.item(index) : self.offsets.item(index + 1)], "utf-8")


class NodeTable(Struct):
    """The entities that have a fact or are the value of one, ordered by the hash of their id."""

    id: StringColumn
    hash: Column
    name: Column
    class_set: Column
    flags: Column
    gap_mask: Column
    """A bit for each sentence of its lead that lost a template, and is left out of its paragraph."""
    home: Column
    """The region that it is nearest linked to, or -1."""
    region_weight: Column


class FactTable(Struct):
    """Ordered by subject, then property. The values of one property of one subject make a list."""

    key: Column
    """The subject times 2**16, plus the property."""
    subject: Column
    property: Column
    entry: Column
    value: Column
    """A node, or -1 for a literal."""
    name: Column
    clue_name: Column
    """As `name`, but a date has the name of its year."""
    number: Column
    """A quantity in its base unit, or the year of a date."""
    month_day: Column
    """100 times the month plus the day, with 0 for an unknown part."""
    year: Column
    """The year in which the value held, or 0."""
    list_start: Column
    list_size: Column
    hash_sum: Column
    """The sum of the hashes of all earlier facts, with one more element than there are facts."""
    value_code: Column
    list_code: Column
    subject_code: Column
    clue_code: Column
    """Why the fact cannot serve in each mode of step, or 0."""
    flags: Column
    sentence: Column
    mention: StringColumn
    """Empty where the lead writes the value as `Fact.text` does."""
    owner: Column
    """The node whose split the fact belongs to. That is the same for "A borders B" and "B borders A"."""
    box: Column
    """The paragraph of its property box, or -1."""


class FactOrders(Struct):
    by_class: Column
    """The facts ordered by property, then by their subject's class set."""
    class_key: Column
    """For each run of `by_class`, the property times 2**16, plus the class set."""
    class_start: Column
    by_value: Column
    """The facts ordered by property, then value."""
    value_key: Column


class MentionTable(Struct):
    """Paragraphs are numbered: the nodes' leads, their infoboxes, the property boxes, then all other leads."""

    start: Column
    names: Column
    """The names that each paragraph mentions, except for the other leads."""
    posting_key: Column
    """Sorted: the name times 2**32, plus the paragraph."""
    name_start: Column
    """Each name's first position in `posting_key`, with one more element than there are names."""
    box_fact: Column
    """The first fact of each property box."""


class RecordTable(Struct):
    """Encoded records, which are in any order within `data`."""

    start: Column
    end: Column
    data: Column


class IndexTables(Struct):
    entities: RecordTable
    """Each node's entity as MessagePack, for fast reading. It is stored without a lead that `paragraphs` has."""
    paragraphs: RecordTable
    """Each paragraph of a node as JSON, which a context copies."""
    nodes: NodeTable
    facts: FactTable
    orders: FactOrders
    mentions: MentionTable


def save_tables(tables: Struct, directory: Path, prefix: str = "") -> None:
    for name, value in msgspec.structs.asdict(tables).items():
        if isinstance(value, Struct):
            save_tables(value, directory, f"{prefix}{name}.")
        else:
            np.save(directory / f"{prefix}{name}.npy", value)


@contextmanager
def _translate_index_errors(directory: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, EOFError) as error:
        raise AcqadError(f"{directory}: the index is damaged ({error}); delete this directory") from None


def map_array(path: Path) -> Column:
    with _translate_index_errors(path.parent):
        return np.asarray(np.load(path, mmap_mode="r"))


def load_tables(table_type: Any, directory: Path, prefix: str = "") -> Any:
    return table_type(
        *(
            map_array(directory / f"{prefix}{name}.npy")
            if field_type is Column
            else load_tables(field_type, directory, f"{prefix}{name}.")
            for name, field_type in get_type_hints(table_type).items()
        )
    )


def read_index_key(directory: Path) -> str | None:
    try:
        return msgspec.json.decode((directory / HEADER_NAME).read_bytes(), type=IndexHeader).key
    except OSError, msgspec.DecodeError:
        return None


def narrow_offsets(offsets: Column) -> Column:
    return offsets.astype(np.int32) if offsets.max(initial=0) <= np.iinfo(np.int32).max else offsets


def make_pair_keys(high: Column | int, low: Column | int, bits: int = 32) -> Column:
    return (np.asarray(high, np.int64) << bits) + low


class FactIndex:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        with _translate_index_errors(directory):
            self.header = msgspec.json.decode((directory / HEADER_NAME).read_bytes(), type=IndexHeader)
        tables: IndexTables = load_tables(IndexTables, directory)
        self.nodes, self.facts, self.orders, self.mentions = tables.nodes, tables.facts, tables.orders, tables.mentions
        self.entities, self._entity_data = tables.entities, tables.entities.data.data
        self.paragraphs, self._paragraph_data = tables.paragraphs, tables.paragraphs.data.data
        self._list_ends: dict[int, Column] = {}
        self.node_count = len(self.nodes.hash)
        self.property_count = len(self.header.properties)
        self.property_numbers = {property_id: number for number, property_id in enumerate(self.header.properties)}

    def find_node(self, entity_id: str) -> int:
        """Return the node of an entity, or -1."""
        node = int(np.searchsorted(self.nodes.hash, np.uint64(hash_text(entity_id))))
        return node if node < self.node_count and self.nodes.id.get(node) == entity_id else -1

    def read_entity(self, node: int) -> Entity:
        entity = _decode_entity(self._entity_data[self.entities.start.item(node) : self.entities.end.item(node)])
        if not entity.lead:
            table = self.paragraphs
            lead = _decode_sentences(self._paragraph_data[table.start.item(node) : table.end.item(node)])[1]
            entity.lead = lead if len(lead) < 2 else (lead[0], *[sentence[1:] for sentence in lead[1:]])
        return entity

    def read_paragraph(self, number: int) -> Paragraph:
        table = self.paragraphs
        return _decode_paragraph(self._paragraph_data[table.start.item(number) : table.end.item(number)])

    def find_by_subject(self, subjects: Column, property_number: int | None) -> tuple[Column, Column]:
        """Return the first fact and the number of facts of each subject: of one property, or of all for None."""
        if property_number is None:
            starts = self.subject_starts[subjects]
            return starts, self.subject_starts[subjects + 1] - starts
        if property_number not in self._list_ends:
            if len(subjects) * NODES_PER_SEARCH < self.node_count:
                keys = make_pair_keys(subjects, property_number, 16)
                return find_ranges(self.facts.key, keys, keys)
            facts = self.list_facts(property_number)
            self._list_ends[property_number] = ends = np.zeros(self.node_count, np.int32)
            ends[self.facts.subject[facts]] = self.facts.list_start[facts] + self.facts.list_size[facts]
        ends = self._list_ends[property_number][subjects]
        starts = np.where(ends > 0, self.facts.list_start[ends - 1], 0) if len(self.facts.key) else ends
        return starts, ends - starts

    def lacks_property(self, subjects: Column, property_id: str) -> Mask:
        return np.asarray(self.find_by_subject(subjects, self.property_numbers[property_id])[1] == 0)

    @cached_property
    def subject_starts(self) -> Column:
        return np.concatenate(([0], np.cumsum(np.bincount(self.facts.subject, minlength=self.node_count))))

    def find_by_value(self, values: Column, property_number: Column | int) -> tuple[Column, Column]:
        """As `find_by_subject`, for nodes as values. The ranges are of `orders.by_value`."""
        keys = make_pair_keys(property_number, values)
        return find_ranges(self.orders.value_key, keys, keys)

    def list_facts(self, property_number: int) -> Column:
        """Return the facts of a property, ordered by value."""
        start, end = self.orders.value_key.searchsorted([property_number << 32, (property_number + 1) << 32]).tolist()
        return self.orders.by_value[start:end]

    def sum_hashes(self, starts: Column, counts: Column | int = 1) -> Column:
        ends: Column = starts + counts
        return np.asarray(self.facts.hash_sum[ends] - self.facts.hash_sum[starts])

    def has_mention(self, paragraphs: Column, names: Column) -> Mask:
        return is_in_sorted(self.mentions.posting_key, make_pair_keys(names, paragraphs))

    def find_leads_with(self, names: Column) -> tuple[Column, Column]:
        """Return each pair of a row of `names` and a lead, of the whole corpus, that mentions all the row's names."""
        mentions = self.mentions
        counts = mentions.name_start[names + 1] - mentions.name_start[names]
        rarest, *others = np.take_along_axis(names, np.argsort(counts, axis=1), axis=1).T
        counts, row_parts, lead_parts = counts.min(axis=1), [], []
        for some in np.array_split(np.arange(len(names)), counts.sum() // POSTINGS_IN_A_SEARCH + 1):
            owners, positions = expand_ranges(mentions.name_start[rarest[some]], counts[some])
            rows, leads = some[owners], mentions.posting_key[positions] & 0xFFFFFFFF
            is_match = (leads < self.node_count) | (leads >= len(mentions.start) - 1)
            for column in others:
                is_match[is_match] = self.has_mention(leads[is_match], column[rows[is_match]])
            row_parts.append(rows[is_match])
            lead_parts.append(leads[is_match])
        return np.concatenate(row_parts), np.concatenate(lead_parts)

    def get_mentioned_names(self, paragraph: int) -> memoryview:
        starts, names = self._mention_views
        return names[starts[paragraph] : starts[paragraph + 1]]

    def get_paragraph_node(self, paragraph: int) -> int:
        if paragraph < 2 * self.node_count:
            return paragraph % self.node_count
        return int(self.facts.subject.item(self.mentions.box_fact.item(paragraph - 2 * self.node_count)))

    def get_paragraph_nodes(self, paragraphs: Column) -> Column:
        nodes, is_box = paragraphs % self.node_count, paragraphs >= 2 * self.node_count
        if is_box.any():
            nodes[is_box] = self.facts.subject[self.mentions.box_fact[paragraphs[is_box] - 2 * self.node_count]]
        return nodes

    @cached_property
    def _mention_views(self) -> tuple[memoryview, memoryview]:
        return self.mentions.start.data, self.mentions.names.data
