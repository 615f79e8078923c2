"""Writing the blocks of entities and the index of names that `entity_blocks` reads."""

import hashlib
import sqlite3
from collections.abc import Mapping, Sequence
from compression import zstd
from itertools import batched, zip_longest

from msgspec import Raw, Struct
lazy import numpy as np

from acqad.kg.model import Entity
from acqad.kg.sources.staged import encode
from acqad.kg.store.entity_blocks import ADDRESS_BITS, BLOCK_SIZE, BUCKET_SHIFT, StoredEntity, decode_stored_entities
from acqad.kg.store.names import collect_name_keys, hash_name_key

_COMPRESSION_OPTIONS: dict[int, int] = {
    zstd.CompressionParameter.compression_level: 1,
    zstd.CompressionParameter.checksum_flag: 1,
}
_ENTRY_TYPE = "<i8"


class PackedEntities(Struct):
    blocks: list[tuple[str, bytes]] = []
    """The first id and the data of each block."""
    name_entries: list[int] = []
    """Their addresses count from the first of `blocks`."""
    digest: bytes = b""
    """The SHA-256 of the entities and their spans. It does not depend on the rowids of their articles."""


def pack_entities(records: Sequence[StoredEntity], label_keys: Sequence[str] = ()) -> PackedEntities:
    """`records` are sorted by id. `label_keys`, if given, has the key of each one's label."""
    blocks, digest, compressor = [], hashlib.sha256(), zstd.ZstdCompressor(options=_COMPRESSION_OPTIONS)
    for group in batched(records, BLOCK_SIZE, strict=False):
        # Each row is the array form of a `StoredEntity`, whose entity is encoded once for the block and the digest.
        rows = [(Raw(encode(record.entity)), record.article_rowid, record.lead_spans) for record in group]
        digest.update(encode([(entity, lead_spans) for entity, _, lead_spans in rows]))
        blocks.append((group[0].entity.id, compressor.compress(encode(rows), compressor.FLUSH_FRAME)))
    name_entries = [
        hash_name_key(key) << ADDRESS_BITS | address
        for address, (record, label_key) in enumerate(zip_longest(records, label_keys))
        for key in collect_name_keys(record.entity, label_key)
    ]
    return PackedEntities(blocks, name_entries, digest.digest())


class BlockWriter:
    """Adds to the tables `blocks` and `names`. Call `write_names` last."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        (self._next_number,) = connection.execute("SELECT coalesce(max(number) + 1, 0) FROM blocks").fetchone()
        stored_entries = b"".join(entries for (entries,) in connection.execute("SELECT entries FROM names"))
        self._name_entries = [np.frombuffer(stored_entries, _ENTRY_TYPE)]
        self._deleted_numbers: list[int] = []

    def insert_blocks(self, packed: PackedEntities) -> None:
        """No stored id may lie between the first and the last id of `packed`."""
        rows = [(number, *block) for number, block in enumerate(packed.blocks, self._next_number)]
        self._connection.executemany("INSERT INTO blocks VALUES (?, ?, ?)", rows)
        self._name_entries.append(np.array(packed.name_entries, _ENTRY_TYPE) + self._next_number * BLOCK_SIZE)
        self._next_number += len(rows)

    def replace_entities(self, entities: Mapping[str, Entity | None]) -> None:
        """Add or replace the entity of each id, or delete it for None. Only their blocks are written again."""
        query = "SELECT number FROM blocks WHERE first_id <= ? ORDER BY first_id DESC LIMIT 1"
        ids_by_number: dict[int, list[str]] = {}
        for entity_id in sorted(entities):
            (number,) = self._connection.execute(query, (entity_id,)).fetchone() or (-1,)
            ids_by_number.setdefault(number, []).append(entity_id)
        for number, ids in ids_by_number.items():
            rows = self._connection.execute("DELETE FROM blocks WHERE number = ? RETURNING data", (number,)).fetchall()
            records = {
                each.entity.id: each for (data,) in rows for each in decode_stored_entities(zstd.decompress(data))
            }
            for entity_id in ids:
                records.pop(entity_id, None)
                if entity := entities[entity_id]:
                    records[entity_id] = StoredEntity(entity)
            self._deleted_numbers.append(number)
            self.insert_blocks(pack_entities([records[entity_id] for entity_id in sorted(records)]))

    def write_names(self) -> None:
        entries = np.concatenate(self._name_entries)
        block_numbers = (entries & (1 << ADDRESS_BITS) - 1) // BLOCK_SIZE
        entries = np.sort(entries[~np.isin(block_numbers, self._deleted_numbers)]).astype(_ENTRY_TYPE)
        buckets, starts = np.unique(entries >> BUCKET_SHIFT, return_index=True)
        rows = zip(buckets.tolist(), map(np.ndarray.tobytes, np.split(entries, starts)[1:]), strict=True)
        self._connection.execute("DELETE FROM names")
        self._connection.executemany("INSERT INTO names VALUES (?, ?)", rows)
