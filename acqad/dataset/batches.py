"""One pass over a dataset in batches. On a large dataset, worker processes decode and process the batches."""

import os
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

lazy import loky

from acqad.dataset.reader import DatasetFiles, pause_garbage_collection, read_items_with_offsets
from acqad.runtime.errors import AcqadError
from acqad.runtime.progress import show_progress
from acqad.runtime.workers import open_worker_pool

MAX_BATCH_ITEMS = 1000
MAX_BATCH_BYTES = 16_000_000
MIN_BYTES_FOR_WORKERS = 64_000_000
"""A smaller dataset is finished before worker processes would make up for their start."""
_MAX_WORKER_COUNT = 4
"""The parent process reads every item, and cannot supply more workers."""

_worker_functions: dict[uuid.UUID, Callable[[ItemBatch], Any]] = {}


class ItemBatch(NamedTuple):
    """Consecutive undecoded items of one split."""

    split: str
    path: Path
    first_number: int
    """The number of the first item in its file, from 1."""
    items: list[bytes]


class _BatchReference(NamedTuple):
    """A batch whose items a worker reads from the file, which costs far less than sending them through a pipe."""

    empty_batch: ItemBatch
    spans: list[tuple[int, int]]
    """The offset and the length of each item."""
    file_version: tuple[int, ...]

    def read_batch(self) -> ItemBatch:
        path, items = self.empty_batch.path, []
        with path.open("rb") as file:
            if _get_file_version(os.fstat(file.fileno())) != self.file_version:
                raise AcqadError(f"{path}: the file changed while it was being read; run the command again")
            for offset, length in self.spans:
                file.seek(offset)
                items.append(file.read(length))
        return self.empty_batch._replace(items=items)


@contextmanager
def map_batches[R](
    function: Callable[[ItemBatch], R], dataset: DatasetFiles, description: str, *, allows_workers: bool = True
) -> Iterator[Iterator[tuple[ItemBatch, R]]]:
    """Yield an iterator over each batch and its result, in file order. An empty split has one empty batch.

    Each worker keeps one copy of `function` and gives it some of the batches, in file order. So `function` may keep
    caches, and may omit what it has already returned. `description` labels the progress bar.
    """
    byte_count = sum(path.stat().st_size for path in dataset.files.values())
    is_large = allows_workers and byte_count >= MIN_BYTES_FOR_WORKERS
    worker_count = min(loky.cpu_count(), _MAX_WORKER_COUNT) if is_large else 1
    task: Callable[[Any], R] = partial(_call_worker_function, uuid.uuid4(), function) if worker_count > 1 else function
    total = sum(dataset.manifest.counts.get(split, 0) for split in dataset.files) if dataset.manifest else None
    pending: deque[ItemBatch] = deque()

    def iterate_batches() -> Iterator[ItemBatch | _BatchReference]:
        for split, path in dataset.files.items():
            file_version = _get_file_version(path.stat())
            for batch, spans in _read_batches(split, path):
                pending.append(batch)
                is_referenced = worker_count > 1 and len(spans) == len(batch.items)
                yield _BatchReference(batch._replace(items=[]), spans, file_version) if is_referenced else batch

    def iterate_results() -> Iterator[tuple[ItemBatch, R]]:
        for result in pool.map(task, iterate_batches()):
            advance(len(pending[0].items))
            yield pending.popleft(), result

    with (
        show_progress(description, total) as advance,
        open_worker_pool(worker_count, None, uses_huge_pages=True) as pool,
        pause_garbage_collection(),
    ):
        yield iterate_results()


def _get_file_version(status: os.stat_result) -> tuple[int, ...]:
    return status.st_size, status.st_mtime_ns


def _read_batches(split: str, path: Path) -> Iterator[tuple[ItemBatch, list[tuple[int, int]]]]:
    """Yield each batch, with the offset and the length of each of its items that has an offset."""
    batch, spans, byte_count = ItemBatch(split, path, 1, []), list[tuple[int, int]](), 0
    for number, (item, offset) in enumerate(read_items_with_offsets(path), 1):
        if len(batch.items) == MAX_BATCH_ITEMS or byte_count >= MAX_BATCH_BYTES:
            yield batch, spans
            batch, spans, byte_count = ItemBatch(split, path, number, []), [], 0
        batch.items.append(item)
        byte_count += len(item)
        if offset is not None:
            spans.append((offset, len(item)))
    yield batch, spans


@pause_garbage_collection()
def _call_worker_function[R](
    pass_id: uuid.UUID, function: Callable[[ItemBatch], R], batch: ItemBatch | _BatchReference
) -> R:
    batch = batch.read_batch() if isinstance(batch, _BatchReference) else batch
    result: R = _worker_functions.setdefault(pass_id, function)(batch)
    return result
