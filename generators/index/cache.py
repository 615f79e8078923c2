"""Finding the index that matches a graph and a lexicon: in the graph, or else in the user's cache."""

import hashlib
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from acqad.generators.index.eviction import STAGING_PREFIX, evict_indexes, record_use
from acqad.generators.index.namesakes import list_distinguishing_nouns
from acqad.generators.index.tables import DIRECTORY_NAME, read_index_key
from acqad.kg.store.graph import Graph
from acqad.queries.lexicon import Lexicon
from acqad.runtime.cache import get_cache_directory
from acqad.runtime.fingerprint import compute_code_fingerprint
from acqad.runtime.progress import log_message
from acqad.runtime.storage import rename_path, translate_write_errors
lazy from acqad.generators.index.builder import MIN_ENTITIES_FOR_WORKERS, IndexUpdate, build_index
lazy from acqad.kg.build import GraphDelta

MAX_CHANGED_SHARE = 0.5
"""If more of a graph's entities have changed, an update of its index takes longer than a new index."""
_INDEXED_KEYS = (
    *("id", "kind", "label", "of", "unit", "many", "to", "answer_type", "lasting", "mutual", "since"),
    *("identified_by", "cues", "complete"),
)
_CLASS_KEYS = ("region", "gender", "answer_type", "parent", "descriptors")
_INDEXING_CODE = (
    "arabic",
    "generators/evidence",
    "generators/index",
    "generators/paragraphs.py",
    "generators/rendering/descriptors.py",
    "generators/rendering/introductions.py",
    "generators/rendering/naming.py",
    "generators/rendering/remakes.py",
    "queries/frames.yaml",
    "dataset/rejections.py",
)


def compute_index_key(graph: Graph, lexicon: Lexicon) -> str:
    """Hash all that an index depends on. That leaves out the properties' wordings, so editing them costs no delay."""
    entries = [
        (name, [getattr(entry, key) for key in _INDEXED_KEYS], bool(entry.inverse))
        for name, entry in lexicon.properties.items()
    ]
    classes = [(name, [getattr(entry, key) for key in _CLASS_KEYS]) for name, entry in lexicon.classes.items()]
    nouns = list_distinguishing_nouns(lexicon)
    inputs = (graph.manifest.digest, entries, classes, nouns, compute_code_fingerprint(*_INDEXING_CODE))
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:24]


def write_index(
    graph: Graph,
    lexicon: Lexicon,
    workers: int | None,
    scheduler: str | None,
    delta: GraphDelta | None = None,
    on_workers_finished: Callable[[], None] | None = None,
) -> Path:
    """Add an index to a graph that is being built, and return its directory. `delta` allows an incremental update."""
    directory, update = graph.path / DIRECTORY_NAME, None
    directory.mkdir()
    if delta and len(delta.changed_ids) <= MAX_CHANGED_SHARE * graph.manifest.counts["entities"]:
        earlier_directory = _find_existing_index(delta.earlier, compute_index_key(delta.earlier, lexicon))
        update = IndexUpdate(delta.earlier, earlier_directory, delta.changed_ids) if earlier_directory else None
    build_index(
        graph, lexicon, directory, compute_index_key(graph, lexicon), workers, scheduler, update, on_workers_finished
    )
    return directory


def _get_cached_directory(key: str) -> Path:
    return get_cache_directory() / f"index-{key}"


def _find_existing_index(graph: Graph, key: str) -> Path | None:
    if read_index_key(graph.path / DIRECTORY_NAME) == key:
        return graph.path / DIRECTORY_NAME
    record_use(directory := _get_cached_directory(key))
    return directory if read_index_key(directory) == key else None


def find_index(graph: Graph, lexicon: Lexicon, workers: int | None = None) -> Path:
    """Return the directory of the index, building it in the cache if the graph has none that matches."""
    key = compute_index_key(graph, lexicon)
    if directory := _find_existing_index(graph, key):
        return directory
    directory = _get_cached_directory(key)
    if graph.manifest.counts.get("entities", 0) >= MIN_ENTITIES_FOR_WORKERS:
        log_message(f"{graph.path} has no index for this lexicon and version of acqad; writing {directory}.")
    with (
        translate_write_errors(directory),
        tempfile.TemporaryDirectory(dir=directory.parent, prefix=STAGING_PREFIX) as name,
    ):
        (staging_directory := Path(name) / "index").mkdir()
        build_index(graph, lexicon, staging_directory, key, workers, None)
        # Another process may have finished first, with the same content.
        with suppress(OSError):
            rename_path(staging_directory, directory)
    evict_indexes(directory.parent)
    return directory
