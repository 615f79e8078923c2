"""Building and opening graphs."""

import hashlib
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from acqad.kg.store.graph import Graph
from acqad.runtime.cache import get_cache_directory
from acqad.runtime.errors import AcqadError
from acqad.runtime.files import MANIFEST
from acqad.runtime.fingerprint import compute_code_fingerprint
lazy from acqad.generators.index.cache import write_index
lazy from acqad.generators.precomputation import precompute_arrays
lazy from acqad.kg import build as builder
lazy from acqad.queries import lexicon
lazy from acqad.queries.hop_type import find_hop_type_files
lazy from acqad.queries.hop_type_cache import HopTypeCache

STARTER = "starter"
STARTER_WIKI = Path(__file__).parent / "starter"


def build(
    sources: Iterable[Path | str] | Path | str,
    out: Path | str,
    *,
    queries: Path | str | None = None,
    whole: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Graph:
    """Build a graph in the directory `out`, from files, directories, snapshots, and "starter" for the starter wiki.

    `queries` holds the user's lexicon files. With `whole`, XML dumps give every paragraph, not only the lead.
    """
    names = [sources] if isinstance(sources, (str, Path)) else list(sources)
    if not names:
        raise AcqadError(f"name at least one source, or `{STARTER}`")
    starter = STARTER in names
    paths = [STARTER_WIKI if name == STARTER else Path(name) for name in names]
    merged_lexicon = lexicon.Lexicon(Path(queries) if queries else None)
    whole = whole or names == [STARTER]

    def write_graph_index(
        directory: Path, delta: builder.GraphDelta | None, start_store_load: Callable[[], None]
    ) -> None:
        with Graph(directory) as graph:
            index_directory = write_index(graph, merged_lexicon, workers, scheduler, delta, start_store_load)
            # A compiled copy of the shipped hop types saves `generate` the time of parsing them.
            with suppress(AcqadError):
                cache = HopTypeCache(merged_lexicon, delta.earlier.path / index_directory.name if delta else None)
                hop_types = cache.load(find_hop_type_files(), copy_directory=index_directory)
                precompute_arrays(graph, merged_lexicon, hop_types)

    return builder.build_graph(
        paths,
        Path(out),
        merged_lexicon.build_schema(),
        whole=whole,
        starter=starter,
        lexicon=merged_lexicon.own_build_keys,
        workers=workers,
        scheduler=scheduler,
        write_index=write_graph_index,
    )


def open_starter_graph(queries: Path | str | None = None) -> Graph:
    """Open the starter wiki's graph, which is built once for each content of the wiki, the lexicon and the code."""
    key = hashlib.sha256(compute_code_fingerprint().encode())
    for path in lexicon.find_lexicon_files(Path(queries) if queries else None):
        key.update(hashlib.sha256(path.read_bytes()).digest())
    cached = get_cache_directory() / f"starter-{key.hexdigest()[:16]}"
    if not (cached / MANIFEST).exists():
        cached.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cached.parent, prefix=".") as staging_directory:
            built_graph = build(STARTER, Path(staging_directory) / "graph", queries=queries)
            # Another process may have finished first, with the same content.
            with suppress(OSError):
                built_graph.path.rename(cached)
    return Graph(cached)


def open_graph(path: Path | str | None = None, queries: Path | str | None = None) -> Graph:
    """Open the graph in `path` or, for None, the starter wiki's, read with the lexicon files in `queries`."""
    if path is None or (str(path) == STARTER and not Path(path).exists()):
        return open_starter_graph(queries)
    return Graph(path)


def open_checked_graph(merged_lexicon: lexicon.Lexicon, path: Path | None) -> Graph:
    """As `open_graph`, but a graph that was built with other classes or properties than these is refused."""
    graph = open_graph(path, merged_lexicon.directory)
    built_keys, given_keys = graph.manifest.lexicon, merged_lexicon.own_build_keys
    if stale := [name for name in given_keys if built_keys.get(name) != given_keys[name]]:
        hint = f"build it again with --queries {merged_lexicon.directory}"
        raise AcqadError(f"{path}: was built without {', '.join(stale[:3])} as now written; {hint}")
    if missing := [name for name in built_keys if name not in given_keys]:
        hint = "pass the same --queries directory, or build it again"
        raise AcqadError(f"{path}: was built with your own {', '.join(missing[:3])}; {hint}")
    return graph
