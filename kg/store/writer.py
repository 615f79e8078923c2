"""Merging the joined sources shard by shard, and writing the results as a graph's files."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec

from acqad.kg.linking.classes import get_classifier
from acqad.kg.linking.joined import JoinedSources
from acqad.kg.linking.merge import Merger
from acqad.kg.model import Entity
from acqad.kg.sources.staged import BuildStatistics, decode_schema, encode
from acqad.kg.store import entity_blocks
from acqad.kg.store.block_writer import BlockWriter, PackedEntities, pack_entities
from acqad.kg.store.database import ARTICLES, ENTITIES, STORE, connect_read_only, create_database
from acqad.kg.store.entity_blocks import StoredEntity
from acqad.kg.store.graph import GraphManifest
from acqad.kg.store.triple_loader import TripleLoader
from acqad.kg.store.triples import TripleSerializer, serialize_types
from acqad.runtime.errors import AcqadError

_TABLE_DEFINITIONS = """
PRAGMA page_size = 16384;
CREATE TABLE subjects (property TEXT, ids);
CREATE INDEX subjects_by_property ON subjects (property);
CREATE TABLE refusals (id TEXT PRIMARY KEY, data) WITHOUT ROWID;
"""


class EntityRange(NamedTuple):
    staging: Path
    articles: Path
    schema: bytes
    first_id: str
    last_id: str


class MergeResult(BuildStatistics):
    entities: PackedEntities = msgspec.field(default_factory=PackedEntities)
    stubs: list[tuple[Entity, bytes]] = []
    """Each value that is known by a link alone, with its triples. Several shards may have the same."""
    statements: dict[bytes, bytes] = {}
    """The triples of each statement node and subclass edge. Several shards may have the same."""
    subjects: dict[str, list[str]] = {}
    refusals: list[tuple[str, bytes]] = []
    class_counts: dict[str, int] = {}
    triples: bytes = b""


def merge_range(shard: EntityRange) -> bytes:
    """Return the encoded `MergeResult` of `shard`. Runs on a worker."""
    if not shard.staging.is_file():
        raise AcqadError(f"{shard.staging.parent}: a worker cannot read this directory; put --out on shared storage")
    schema = decode_schema(shard.schema)
    joined = JoinedSources(shard.staging, shard.articles, schema)
    merger, serializer = Merger(joined, schema), TripleSerializer(schema.properties)
    result, stored, triples, types = MergeResult(), list[StoredEntity](), list[str](), set[str]()
    records, classifier = list(joined.iterate_records(shard.first_id, shard.last_id)), get_classifier(schema)
    # Each step runs on all records before the next, which keeps its code and data in the processor's cache.
    for record in records:
        entity = merger.merge_entity(record)
        entity.lead = ()
        stored.append(StoredEntity(entity, record.article_rowid, record.article.lead_spans if record.article else ()))
        if refusals := merger.refusals.take_entity_refusals():
            result.refusals.append((entity.id, encode(refusals)))
    entities = [each.entity for each in stored]
    for entity, record in zip(entities, records, strict=True):
        item = record.item
        triples.append(serializer.serialize_entity(entity, item.english if item else None))
        if item and classifier.select_unlisted(item.types):
            triples.append(serialize_types(entity.id, item.types))
            types.update(item.types)
    result.subjects = defaultdict(list)
    for entity in entities:
        if entity.facts or entity.terms:
            result.counts["facts"] += sum(map(len, entity.facts.values()))
            for property_id in entity.facts | entity.terms:
                result.subjects[property_id].append(entity.id)
    result.class_counts = Counter([name for entity in entities for name in entity.classes])
    result.entities = pack_entities(stored, [record.label_key for record in records])
    result.counts["entities"] = len(entities)
    result.stubs = [(stub, serializer.serialize_entity(stub).encode()) for stub in merger.list_stubs()]
    for edge in joined.hierarchy.list_edges(types):
        serializer.add_subclass(*edge)
    result.statements = {key: lines.encode() for key, lines in serializer.statements.items()}
    result.triples, result.dropped, result.unknown = "".join(triples).encode(), merger.refusals.counts, merger.unknown
    return encode(result)


def write_shards(
    shards: Iterator[bytes], directory: Path, statistics: BuildStatistics, loader: TripleLoader
) -> GraphManifest:
    """Write the entities of merged `shards` into `directory`, and add their triples to `loader`.

    The manifest includes `statistics`.
    """
    (directory / STORE).mkdir()
    digest, class_counts = hashlib.sha256(), Counter[str]()
    stubs, statement_keys = dict[str, Entity](), set[bytes]()
    with ThreadPoolExecutor(1) as executor, closing(create_database(directory / ENTITIES)) as connection:
        article_hash = executor.submit(_hash_articles, directory / ARTICLES)
        connection.executescript(_TABLE_DEFINITIONS + entity_blocks.TABLE_DEFINITIONS)
        block_writer = BlockWriter(connection)
        for result in map(msgspec.msgpack.Decoder(MergeResult).decode, shards):
            block_writer.insert_blocks(result.entities)
            subject_rows = [(property_id, encode(ids)) for property_id, ids in result.subjects.items()]
            connection.executemany("INSERT INTO subjects VALUES (?, ?)", subject_rows)
            connection.executemany("INSERT INTO refusals VALUES (?, ?)", result.refusals)
            new_stubs = [(stub, lines) for stub, lines in result.stubs if stub.id not in stubs]
            stubs |= {stub.id: stub for stub, _ in new_stubs}
            shared_triples = [lines for _, lines in new_stubs]
            shared_triples += [lines for key, lines in result.statements.items() if key not in statement_keys]
            statement_keys.update(result.statements)
            digest.update(result.entities.digest + encode(new_stubs))
            for triples in (result.triples, b"".join(shared_triples)):
                loader.add_triples(triples)
                digest.update(triples)
                statistics.counts["triples"] += triples.count(b"\n")
            statistics.add(result)
            class_counts.update(result.class_counts)
        block_writer.replace_entities(stubs)
        block_writer.write_names()
        connection.commit()
        digest.update(article_hash.result())
    statistics.counts["entities"] += len(stubs)
    return GraphManifest(digest=digest.hexdigest()).add_statistics(statistics, class_counts)


def _hash_articles(path: Path) -> bytes:
    """Return the sum of the articles' hashes. It does not depend on their order, so the file is read sequentially."""
    with closing(connect_read_only(path)) as connection:
        rows = connection.execute("SELECT CAST(title AS BLOB), paragraphs FROM articles")
        return b"%x" % sum(int.from_bytes(hashlib.sha256(title + paragraphs).digest()) for title, paragraphs in rows)
