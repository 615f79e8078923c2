"""Collecting N-Triples on disk, and loading them into a new Oxigraph store on a background thread."""

import shutil
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Self

lazy import pyoxigraph

from acqad.kg.store.database import STORE
from acqad.runtime.memory import release_free_memory
from acqad.runtime.storage import rename_path

_BULK_LOAD_BYTES = 96 << 20
"""Bytes of N-Triples in one bulk load, which takes about four times as much memory."""


class TripleLoader:
    """A context manager. A load needs one core and not the GIL, so start it when the workers have no tasks."""

    def __init__(self, work_directory: Path) -> None:
        """What an earlier run left in `work_directory` is deleted."""
        shutil.rmtree(work_directory, ignore_errors=True)
        work_directory.mkdir()
        self._directory, self._executor = work_directory, ThreadPoolExecutor(1)
        self._paths: list[Path] = []
        self._loads: list[Future[None]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._executor.shutdown(cancel_futures=True)
        shutil.rmtree(self._directory, ignore_errors=True)

    def add_triples(self, triples: bytes) -> None:
        if not self._paths or self._paths[-1].stat().st_size > _BULK_LOAD_BYTES:
            self._paths.append(self._directory / f"{len(self._paths)}.nt")
        with self._paths[-1].open("ab") as file:
            file.write(triples)

    def start_load(self) -> None:
        """Call this after the last `add_triples`. Further calls do nothing."""
        self._loads += [self._executor.submit(self._load_file, path) for path in self._paths]
        self._paths = []

    def finish_load(self, graph_directory: Path) -> None:
        """Wait for the store, and move it into the empty STORE of `graph_directory`. Further calls do nothing."""
        self.start_load()
        loads, self._loads = self._loads, []
        for load in loads:
            load.result()
        if loads:
            delete_store_logs(self._directory)
            (graph_directory / STORE).rmdir()
            rename_path(self._directory / STORE, graph_directory / STORE)

    def _load_file(self, path: Path) -> None:
        store = pyoxigraph.Store(self._directory / STORE)
        store.bulk_load(path=path, format=pyoxigraph.RdfFormat.N_TRIPLES, lenient=True)
        store.flush()
        del store
        path.unlink()
        release_free_memory()


def delete_store_logs(graph_directory: Path) -> None:
    """RocksDB's logs hold the paths and times of this run."""
    for path in (graph_directory / STORE).glob("LOG*"):
        path.unlink()
