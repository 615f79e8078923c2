"""Building a graph: read the sources in shards, join them, merge each entity, and store the result."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from acqad.kg.linking.join import join_sources
from acqad.kg.linking.joined import JoinedSources
from acqad.kg.model import Schema
from acqad.kg.sources.kinds import SourceFile, find_sources
from acqad.kg.sources.origins import identify_origins
from acqad.kg.sources.reader import SourceShard, read_shard
from acqad.kg.sources.shards import iterate_chunks
from acqad.kg.sources.snapshot import Snapshot
from acqad.kg.sources.staged import encode
from acqad.kg.store import writer
from acqad.kg.store.database import ARTICLES
from acqad.kg.store.graph import FORMAT, VERSION, Graph, GraphInput, GraphManifest
from acqad.kg.store.triple_loader import TripleLoader
from acqad.runtime.checkpoints import open_checkpoint_directory, run_with_checkpoints
from acqad.runtime.errors import AcqadError
from acqad.runtime.files import check_replaceable, write_directory_atomically, write_manifest
from acqad.runtime.memory import release_free_memory
from acqad.runtime.progress import show_progress
from acqad.runtime.storage import rename_path
from acqad.runtime.workers import WorkerError
lazy from acqad.kg.linking import corrections, overlay
lazy from acqad.kg.sources import tables
lazy from acqad.kg.store import editor

ENTITIES_PER_SHARD = 8000
_MIN_PARALLEL_BYTES = 2 << 20
"""Below this total input size, starting worker processes costs more than it saves."""


class GraphDelta(NamedTuple):
    """How a graph differs from the earlier graph that it was built from."""

    earlier: Graph
    """It stays in place, with its index, until the new graph is complete."""
    changed_ids: frozenset[str]
    """The ids of the added, changed and removed entities. Every other entity is equal in both graphs."""


def build_graph(
    paths: Iterable[Path],
    out: Path,
    schema: Schema,
    *,
    whole: bool = False,
    starter: bool = False,
    lexicon: dict[str, str] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    write_index: Callable[[Path, GraphDelta | None, Callable[[], None]], None] | None = None,
) -> Graph:
    """Build the graph of these sources in `out`. With `whole`, XML dumps give all paragraphs, not only the lead.

    `write_index` is called with the graph's staging directory, and may add entries to it. Its second argument is None
    unless one of `paths` is an earlier graph. It cannot use the RDF store, but may start the store's load by calling
    its third argument when a core becomes idle.
    """
    check_replaceable(out, FORMAT)
    sources = find_sources(paths)
    earlier = _open_earlier_graph(sources, lexicon or {})
    table_facts = [
        fact for source in sources if source.kind == "table" for fact in tables.read_table_facts(source.path)
    ]
    inputs = [source for source in sources if source.kind not in ("table", "graph")]
    total_bytes = sum(source.get_size() for source in inputs)
    if workers is None and total_bytes < _MIN_PARALLEL_BYTES:
        workers = 1
    run = partial(run_with_checkpoints, workers=workers, scheduler=scheduler)
    encoded_schema = encode(schema)
    try:
        checkpoint_key = _compute_checkpoint_key(sources, encoded_schema, whole)
        with (
            open_checkpoint_directory(out, checkpoint_key) as checkpoint_directory,
            TripleLoader(checkpoint_directory / "triples") as loader,
        ):
            graph_directory = checkpoint_directory / "graph"
            shutil.rmtree(graph_directory, ignore_errors=True)
            graph_directory.mkdir()
            changed_ids = set[str]()

            def apply_changes(manifest: GraphManifest, changes: editor.GraphChanges) -> GraphManifest:
                changed_ids.update(changes.entities, changes.removed_ids)
                return editor.apply_changes(graph_directory, manifest, changes, schema)

            def iterate_batches() -> Generator[bytes]:
                with show_progress("Reading", total_bytes) as advance:
                    chunks = iterate_chunks(inputs, schema, advance)
                    shards = (SourceShard(chunk, encoded_schema, whole) for chunk in chunks)
                    yield from run(read_shard, shards, checkpoint_directory / "read")

            with closing(iterate_batches()) as batches:
                if earlier:
                    editor.copy_graph(earlier, graph_directory, shares_articles=not inputs)
                    manifest = earlier.manifest
                    if inputs:
                        with earlier:
                            changes = overlay.compute_additions(earlier, batches, schema, checkpoint_directory)
                        manifest = apply_changes(manifest, changes)
                else:
                    manifest = _write_graph(batches, schema, graph_directory, run, loader)
            if table_facts:
                loader.finish_load(graph_directory)
                changes = _compute_corrections(graph_directory, manifest, table_facts, schema, has_shards=bool(inputs))
                manifest = apply_changes(manifest, changes)
            if not manifest.counts.get("entities"):
                raise AcqadError(_describe_empty_input(sources, manifest))
            _record_sources(manifest, sources, starter, lexicon or {})
            with write_directory_atomically(out, FORMAT, checkpoint_directory) as output_directory:
                for path in list(graph_directory.iterdir()):
                    rename_path(path, output_directory / path.name)
                write_manifest(output_directory, manifest)
                if write_index:
                    with earlier or nullcontext():
                        delta = GraphDelta(earlier, frozenset(changed_ids)) if earlier else None
                        write_index(output_directory, delta, loader.start_load)
                    write_manifest(output_directory, manifest)
                loader.finish_load(output_directory)
    except sqlite3.OperationalError as error:
        is_disk_full = error.sqlite_errorcode == sqlite3.SQLITE_FULL
        raise OSError(errno.EIO, os.strerror(errno.ENOSPC) if is_disk_full else str(error), str(out)) from None
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(out)) from None
    return Graph(out)


def _write_graph(
    batches: Iterator[bytes],
    schema: Schema,
    directory: Path,
    run: Callable[..., Generator[bytes]],
    loader: TripleLoader,
) -> GraphManifest:
    """Join and merge the encoded `batches` into `directory`. Its parent receives the temporary files."""
    staging, encoded_schema = directory.parent / "staging.sqlite", encode(schema)
    statistics = join_sources(batches, staging, directory / ARTICLES, schema)
    release_free_memory()
    ranges = [
        writer.EntityRange(staging, directory / ARTICLES, encoded_schema, *ids)
        for ids in JoinedSources(staging, directory / ARTICLES, schema).iterate_id_ranges(ENTITIES_PER_SHARD)
    ]
    with (
        show_progress("Merging", len(ranges)) as advance,
        closing(run(writer.merge_range, ranges, directory.parent / "merged")) as merged,
    ):
        manifest = writer.write_shards(_track_progress(merged, advance), directory, statistics, loader)
    release_free_memory()
    return manifest


def _open_earlier_graph(sources: list[SourceFile], lexicon: dict[str, str]) -> Graph | None:
    paths = [source.path for source in sources if source.kind == "graph"]
    if len(paths) > 1:
        raise AcqadError(f"{paths[1]}: a build takes one earlier graph; give the sources of the other")
    if not paths:
        return None
    with Graph(paths[0]) as graph:
        if graph.manifest.version < VERSION:
            raise AcqadError(f"{graph.path}: an older acqad built it; build it once more from its sources")
        if graph.manifest.lexicon != lexicon:
            raise AcqadError(f"{graph.path}: was built with another lexicon; pass the same --queries, or its sources")
    return graph


def _compute_corrections(
    directory: Path, manifest: GraphManifest, facts: list[tables.TableFact], schema: Schema, *, has_shards: bool
) -> editor.GraphChanges:
    write_manifest(directory, manifest)
    try:
        with Graph(directory) as graph:
            return corrections.compute_corrections(graph, facts, schema)
    except AcqadError as error:
        # A WorkerError keeps the shards, so that a typing error does not cost a second reading of a dump.
        raise (WorkerError(str(error)) if has_shards else error) from None


def _track_progress(shards: Iterator[bytes], advance: Callable[[float], None]) -> Iterator[bytes]:
    for shard in shards:
        yield shard
        advance(1)


def _compute_checkpoint_key(sources: list[SourceFile], schema: bytes, whole: bool) -> str:
    """Shards are reused only for the same files, lexicon and options. They do not depend on tables."""
    files = [file for source in sources if source.kind != "table" for file in source.list_files()]
    return repr(
        ([(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files], schema, whole)
    )


def _describe_empty_input(sources: list[SourceFile], manifest: GraphManifest) -> str:
    reasons = ", ".join(f"{reason}: {count:,}" for reason, count in manifest.dropped.items())
    names = sources[0].path if len(sources) == 1 else f"{len(sources)} sources"
    return f"{names}: no Arabic article, and no item with an Arabic name" + (f" ({reasons})" if reasons else "")


def _record_sources(manifest: GraphManifest, sources: list[SourceFile], starter: bool, lexicon: dict[str, str]) -> None:
    """Add `sources` to those that `manifest` has from an earlier graph."""
    sources = [source for source in sources if source.kind != "graph"]
    snapshots = [Snapshot(source.path).manifest for source in sources if source.kind == "snapshot"]
    manifest.starter |= starter
    manifest.lexicon = lexicon
    manifest.origins = sorted(set(manifest.origins).union(*map(identify_origins, sources)))
    manifest.sources += [GraphInput(source.path.resolve().name, source.kind, source.get_size()) for source in sources]
    manifest.sites = list(dict.fromkeys((*manifest.sites, *(snapshot.site for snapshot in snapshots))))
    manifest.complete = sorted({*manifest.complete, *(name for snapshot in snapshots for name in snapshot.complete)})
