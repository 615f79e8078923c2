"""The keys by which a graph finds its entities: their labels, titles and aliases."""

import zlib

from acqad.arabic.normalize import fold_text
from acqad.kg.model import Entity


def collect_name_keys(entity: Entity, label_key: str | None = None) -> set[str]:
    """`label_key` is the key of the label, if the caller has it."""
    keys = {label_key or fold_text(entity.label)}
    if entity.aliases or entity.title != entity.label:
        keys.update([fold_text(name) for name in (entity.title, *entity.aliases) if name and name != entity.label])
    return keys


def hash_name_key(key: str) -> int:
    """Return a hash of 31 bits. Different keys may collide, so check a match with `collect_name_keys`."""
    return zlib.crc32(key.encode()) >> 1
