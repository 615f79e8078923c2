"""Building the index of a graph: workers make a record of each entity, and the tables are computed from all records.

An update takes the records of unaffected entities, and their mentions, from the index of an earlier graph.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import batched
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from acqad.generators.columns import Column, Mask
from acqad.generators.index.batches import BatchTask, EntityBatch, describe_batch
from acqad.generators.index.earlier import SPELLINGS_PREFIX, EarlierIndex, list_stale_ids, read_records, save_records
from acqad.generators.index.fact_tables import TableBuilder
from acqad.generators.index.mention_table import build_mention_table, find_postings
from acqad.generators.index.name_table import find_rows_with_changed_spellings
from acqad.generators.index.numbering import Numbering
from acqad.generators.index.record_store import RecordStore
from acqad.generators.index.records import get_array, to_column
from acqad.generators.index.tables import HEADER_NAME, IndexHeader, save_tables
from acqad.generators.sources import SourcePaths, open_sources
from acqad.kg.store.graph import Graph
from acqad.queries.lexicon import Lexicon
from acqad.runtime.errors import AcqadError
from acqad.runtime.progress import log_message, show_progress
from acqad.runtime.workers import run_shards

ENTITIES_IN_A_TASK = 4000
MIN_ENTITIES_FOR_WORKERS = 30_000
"""Fewer entities are indexed before worker processes could start."""


class IndexUpdate(NamedTuple):
    earlier_graph: Graph
    earlier_directory: Path
    """An index of `earlier_graph` by the same code and lexicon."""
    changed_ids: frozenset[str]


def build_index(
    graph: Graph,
    lexicon: Lexicon,
    directory: Path,
    key: str,
    workers: int | None,
    scheduler: str | None,
    update: IndexUpdate | None = None,
    on_workers_finished: Callable[[], None] | None = None,
) -> None:
    """Write the index of `graph` into the empty `directory`. Its bytes are the same with and without `update`.

    `on_workers_finished` is called when the remaining work is mostly on one core.
    """
    describer = _Describer(SourcePaths.from_opened(graph, lexicon), workers, scheduler)
    try:
        with RecordStore(directory) as store:
            earlier = _update_records(store, describer, graph, update) if update else None
            if not earlier:
                store.replace_records((), describer.describe_graph(graph))
            # Without workers, this process has the articles mapped into memory.
            open_sources.cache_clear()
            if on_workers_finished:
                on_workers_finished()
            _correct_nodes(store, describer)
            header = _write_tables(store, describer, lexicon, directory, key, earlier)
    finally:
        open_sources.cache_clear()
    del store, earlier
    pa.default_memory_pool().release_unused()
    (directory / HEADER_NAME).write_bytes(msgspec.json.encode(header))


class _Describer(NamedTuple):
    sources: SourcePaths
    workers: int | None
    scheduler: str | None

    def describe_graph(self, graph: Graph) -> Iterator[EntityBatch]:
        tasks = [BatchTask(self.sources, id_range) for id_range in graph.list_id_ranges(ENTITIES_IN_A_TASK)]
        return self._run_tasks(tasks, graph.manifest.counts.get("entities", 0))

    def describe_entities(self, entity_ids: list[str], node_ids: Iterable[str] = ()) -> Iterator[EntityBatch]:
        """Those of `node_ids` are nodes even if they have no facts."""
        node_ids = frozenset(node_ids)
        tasks = [
            BatchTask(self.sources, None, some, node_ids.intersection(some))
            for some in batched(entity_ids, ENTITIES_IN_A_TASK, strict=False)
        ]
        return self._run_tasks(tasks, len(entity_ids))

    def _run_tasks(self, tasks: list[BatchTask], entity_count: int) -> Iterator[EntityBatch]:
        workers = 1 if self.workers is None and entity_count < MIN_ENTITIES_FOR_WORKERS else self.workers
        with show_progress("Indexing", entity_count) as advance:
            for batch in run_shards(describe_batch, tasks, workers=workers, scheduler=self.scheduler):
                yield batch
                advance(len(batch.records))


def _update_records(
    store: RecordStore, describer: _Describer, graph: Graph, update: IndexUpdate
) -> EarlierIndex | None:
    """Fill `store` from the earlier index, and return that. If it is damaged, return None and leave `store` empty."""
    try:
        records = read_records(update.earlier_directory)
        earlier = EarlierIndex(update.earlier_directory, records)
    except AcqadError, OSError, pa.ArrowException:
        log_message(f"{update.earlier_directory}: the index is damaged, so the new one is written without it.")
        return None
    store.adopt_index(earlier.index, records)
    stale_ids = list_stale_ids(records, update.earlier_graph, graph, update.changed_ids)
    del records
    store.replace_records(stale_ids, describer.describe_entities(stale_ids))
    return earlier


def _correct_nodes(store: RecordStore, describer: _Describer) -> None:
    """Make each entity without facts a node if and only if a fact links to it."""
    records = store.table
    value_ids = pc.unique(get_array(records, "facts").flatten().field("value_id"))
    is_node = to_column(records["is_subject"]) | to_column(pc.is_in(records["id"], value_ids))
    if len(rows := np.flatnonzero(is_node != to_column(records["is_node"]))):
        entity_ids, batches = _describe_rows(describer, records, rows, is_node)
        del records
        store.replace_records(entity_ids, batches)


def _describe_rows(
    describer: _Describer, records: pa.Table, rows: Column, is_node: Mask
) -> tuple[list[str], Iterator[EntityBatch]]:
    entity_ids, node_ids = (records["id"].take(each).to_pylist() for each in (rows, rows[is_node[rows]]))
    return entity_ids, describer.describe_entities(entity_ids, node_ids)


def _write_tables(
    store: RecordStore, describer: _Describer, lexicon: Lexicon, directory: Path, key: str, earlier: EarlierIndex | None
) -> IndexHeader:
    """A second thread does what the mentions do not depend on. NumPy, Arrow and file I/O release the GIL."""
    records, numbering = store.table, Numbering(store.table)
    with ThreadPoolExecutor(1) as executor:
        saves = (
            executor.submit(store.save_data, numbering, directory),
            executor.submit(save_records, records, directory),
        )
        builder = TableBuilder(lexicon, records, numbering)
        box_facts, names = executor.submit(builder.save_tables, directory), builder.names
        save_tables(names.spellings, directory, SPELLINGS_PREFIX)
        if earlier:
            rows = find_rows_with_changed_spellings(records, earlier.spellings, names.spellings)
            store.replace_texts(rows, _describe_rows(describer, records, rows, numbering.row_nodes >= 0)[1])
        posting_keys = find_postings(store, numbering, names, earlier)
        for save in saves:
            save.result()
    mentions = build_mention_table(posting_keys, numbering.node_paragraph_count, len(names.is_clue), box_facts.result())
    save_tables(mentions, directory, "mentions.")
    return IndexHeader(key, list(lexicon.by_id), list(lexicon.properties), builder.class_sets, len(names.is_clue))
