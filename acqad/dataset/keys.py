"""The key of a question: a 64-bit hash of its operator and its facts, and not of its words."""

from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
from itertools import starmap

lazy import numpy as np
lazy from numpy.typing import NDArray

type Hashes = NDArray[np.uint64]

_MIX_ROUNDS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))
_LAST_SHIFT = 31
_EMPTY_HASHER = blake2b(digest_size=8)
"""Copying it takes half the time of creating one."""
_MASK = (1 << 64) - 1


def hash_text(text: str) -> int:
    hasher = _EMPTY_HASHER.copy()
    hasher.update(text.encode())
    return int.from_bytes(hasher.digest())


_hash_operator = cache(hash_text)


def hash_fact(subject_id: str, property_id: str, value: str) -> int:
    return hash_text(f"{subject_id}\t{property_id}\t{value}")


def mix_hashes(values: NDArray[np.integer], salt: int = 0) -> Hashes:
    """Apply the SplitMix64 finaliser to each value plus `salt`."""
    mixed = values.astype(np.uint64)
    if salt:
        mixed += salt % (1 << 64)
    for shift, multiplier in _MIX_ROUNDS:
        mixed ^= mixed >> shift
        mixed *= multiplier
    mixed ^= mixed >> _LAST_SHIFT
    return mixed


def compute_keys(operator: str, fact_hash_sums: Hashes) -> Hashes:
    """Return the key for each sum, modulo 2**64, of the hashes of a question's facts."""
    return mix_hashes(fact_hash_sums, hash_text(operator))


def compute_key(operator: str, evidence_ids: Iterable[tuple[str, str, str]]) -> str:
    """Return the key that `compute_keys` gives. Python's integers are several times as fast for one question."""
    mixed = (sum(starmap(hash_fact, evidence_ids)) + _hash_operator(operator)) & _MASK
    for shift, multiplier in _MIX_ROUNDS:
        mixed = (mixed ^ (mixed >> shift)) * multiplier & _MASK
    return format_key(mixed ^ (mixed >> _LAST_SHIFT))


def format_key(key: int) -> str:
    return f"{key:016x}"
