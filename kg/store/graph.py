"""The stored graph: an Oxigraph store for queries, and SQLite files of entities and articles for look-ups."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import islice, pairwise
from os import PathLike
from pathlib import Path
from typing import Self

import msgspec
from msgspec import Struct
lazy import oxrdflib
lazy import pyoxigraph
lazy import rdflib

from acqad.arabic.normalize import fold_text
from acqad.kg.iris import PREFIXES
from acqad.kg.model import Entity, RefusedValue
from acqad.kg.sources.kinds import GRAPH_FORMAT
from acqad.kg.sources.origins import infer_origins
from acqad.kg.sources.snapshot import Site
from acqad.kg.sources.staged import BuildStatistics
from acqad.kg.store import names
from acqad.kg.store.database import ARTICLES, ENTITIES, STORE, GraphDatabase, make_corruption_error
from acqad.kg.store.entity_blocks import EntityBlocks
from acqad.kg.store.paragraphs import decode_paragraphs
from acqad.runtime.errors import AcqadError
from acqad.runtime.files import read_manifest
lazy from acqad.kg.store import entity_rows, turtle

FORMAT = GRAPH_FORMAT
VERSION = 3
"""Formats 1 and 2 have a row for each entity. Format 1 has no statement nodes for facts."""
MAX_UNKNOWN_FIELDS = 50
END_ID = "\U0010ffff"
"""Greater than every entity id."""

_ENTITY_CACHE_SIZE = 1 << 16
_decode_strings = msgspec.msgpack.Decoder(tuple[str, ...]).decode


class GraphInput(Struct, frozen=True):
    name: str
    kind: str
    bytes: int


class GraphManifest(Struct, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    digest: str
    """SHA-256 of the entities, triples and articles; after additions, of the earlier digest and the changes."""
    starter: bool = False
    origins: list[str] = []
    """Empty in graphs that were built before it was recorded; read `Graph.origins`."""
    sources: list[GraphInput] = []
    sites: list[Site] = []
    """The wikis that its snapshots came from."""
    complete: list[str] = []
    """The classes of which a snapshot holds every member."""
    lexicon: dict[str, str] = {}
    """The entries whose build keys the user's lexicon files changed, each with a hash of the changes."""
    counts: dict[str, int] = {}
    classes: dict[str, int] = {}
    dropped: dict[str, int] = {}
    unknown_fields: dict[str, int] = {}
    """The commonest infobox fields and RDF predicates that the lexicon lacks."""
    files: list[str] = []

    def add_statistics(self, statistics: BuildStatistics, class_counts: Mapping[str, int]) -> Self:
        """Return a copy with these counts added."""
        return msgspec.structs.replace(
            self,
            origins=sorted({*self.origins, *statistics.origins}),
            counts=dict(sorted(_add_counts(self.counts, statistics.counts).items())),
            classes=_add_counts(self.classes, class_counts),
            dropped=_add_counts(self.dropped, statistics.dropped),
            unknown_fields=dict(
                islice(_add_counts(self.unknown_fields, statistics.unknown).items(), MAX_UNKNOWN_FIELDS)
            ),
        )


def _add_counts(first: Mapping[str, int], second: Mapping[str, int]) -> dict[str, int]:
    """Return the positive sums, the greatest first."""
    return dict(sorted((Counter(first) + Counter(second)).items(), key=lambda pair: (-pair[1], pair[0])))


class Graph:
    """A built graph. It reads from disk on demand, and any number of processes may have it open."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self.manifest = read_manifest(self.path, FORMAT, VERSION, GraphManifest)
        for name in (STORE, ENTITIES, ARTICLES):
            if not (self.path / name).exists():
                raise AcqadError(f"missing file {self.path / name}; build the graph again")
        self._database, version = GraphDatabase(self.path), self.manifest.version
        self._entities = (
            EntityBlocks(self._database)
            if version == VERSION
            else entity_rows.EntityRows(self._database, version, self.manifest.digest)
        )
        self.entity = lru_cache(_ENTITY_CACHE_SIZE)(self._entities.read_entity)
        """Return the entity with the given id, or raise KeyError."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    @property
    def origins(self) -> list[str]:
        """The sorted distinct origins of all that the graph holds, as `kg.sources.origins` names them."""
        manifest = self.manifest
        sources = ((source.name, source.kind) for source in manifest.sources)
        return list(manifest.origins) or infer_origins(sources, manifest.sites, starter=manifest.starter)

    @cached_property
    def store(self) -> pyoxigraph.Store:
        try:
            return pyoxigraph.Store.read_only(str(self.path / STORE))
        except (OSError, RuntimeError) as error:
            raise make_corruption_error(self.path / STORE, error) from None

    @cached_property
    def rdf(self) -> rdflib.Graph:
        store = oxrdflib.OxigraphStore(store=self.store)
        graph = rdflib.Graph(store, rdflib.graph.DATASET_DEFAULT_GRAPH_ID, bind_namespaces="none")
        for prefix, iri in PREFIXES.items():
            graph.bind(prefix, iri)
        return graph

    def write_turtle(self, path: str | PathLike[str]) -> None:
        """Write every triple to the Turtle file `path`, atomically. A suffix such as `.gz` compresses it."""
        turtle.write_turtle(self.rdf, self.origins, Path(path))

    def map_articles(self) -> None:
        """Read leads from a memory map until `close`. That is three times as fast, and adds to the resident memory."""
        self._database.map_articles()

    def iterate_entities(self, first_id: str = "", end_id: str = END_ID) -> Iterator[Entity]:
        """Every entity with `first_id <= id < end_id`, in the order of their ids."""
        return self._entities.iterate_entities(first_id, end_id)

    def list_id_ranges(self, entity_count: int) -> list[tuple[str, str]]:
        """Partition the entities into ranges of about `entity_count`, as arguments for `iterate_entities`."""
        return list(pairwise((*self._entities.list_boundary_ids(entity_count), END_ID)))

    def list_subjects(self, property_id: str) -> list[str]:
        """The sorted ids of the entities that have a fact or a term of this property."""
        rows = self._database.fetch_rows(
            ENTITIES, "SELECT ids FROM subjects WHERE property = ? ORDER BY rowid", property_id
        )
        return [entity_id for (ids,) in rows for entity_id in _decode_strings(ids)]

    def iterate_articles(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """The title and paragraphs of every article, in the order of their titles."""
        rows = self._database.fetch_rows(ARTICLES, "SELECT title, paragraphs FROM articles ORDER BY title")
        return ((title, decode_paragraphs(paragraphs)) for title, paragraphs in rows)

    def find_entity(self, entity_id: str) -> Entity | None:
        try:
            return self.entity(entity_id)
        except KeyError:
            return None

    def find_entities(self, name: str) -> list[Entity]:
        """Return the entities that have `name` as label, title or alias, ignoring diacritics and hamza forms."""
        key = fold_text(name)
        candidates = self._entities.list_by_name_hash(names.hash_name_key(key))
        return sorted((each for each in candidates if key in names.collect_name_keys(each)), key=lambda each: each.id)

    def read_refusals(self, entity_id: str) -> list[RefusedValue] | None:
        """Return the entity's values that the build refused, or None if the graph has no record of refusals."""
        if not self._database.has_table("refusals"):
            return None
        rows = self._database.fetch_rows(ENTITIES, "SELECT data FROM refusals WHERE id = ?", entity_id)
        return [value for (data,) in rows for value in msgspec.msgpack.decode(data, type=list[RefusedValue])]
