"""What mining yields: a table of matches, and candidates that refer to its rows."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import msgspec
import numpy as np
from msgspec import Struct

from acqad.dataset.keys import Hashes
from acqad.generators.columns import Column, Mask
from acqad.runtime.errors import AcqadError

MAX_OPERANDS = 3


class MatchTable(Struct):
    """The matches of one pattern. Like matches are adjacent, so the neighbours of a row are its rival chains."""

    facts: Column
    paragraphs: Column
    """Both have a row for each match and a column for each edge; -1 pads an unused column."""
    block: Column
    group: Column
    """Rows of one group have the same block, split and properties."""
    round: Column
    """Equal for rows of one group that differ in their answers, and are equally likely to be selected."""
    rival_shortfall: Column
    """How many more rows its round needs to hide it in a context."""
    split: Column
    is_candidate: Mask
    hash_sum: Hashes
    """The sum of the hashes of the row's evidences."""

    @classmethod
    def concatenate(cls, tables: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(table, name) for table in tables]) for name in cls.__struct_fields__))

    def take(self, indexes: Column) -> Self:
        return type(self)(*(getattr(self, name)[indexes] for name in self.__struct_fields__))


_COLUMNS_AFTER_RIVAL_TABLE = MatchTable.__struct_fields__[2:]


class RivalTable:
    """The columns of a match table that rendering needs, as views of one array."""

    def __init__(self, array: Column) -> None:
        self._array, width = array, (array.shape[-1] - 6) // 2
        self.facts, self.paragraphs = array[..., :width], array[..., width:-6]
        self.round_bounds, self.group_bounds, self.block_bounds = array[..., -6:-4], array[..., -4:-2], array[..., -2:]
        """The start and the end of each row's round, of its group, and of its block and split."""

    def take(self, rows: Column) -> Self:
        """Return these rows, in the shape of `rows`. Copying whole rows is several times as fast as indexing a view."""
        return type(self)(self._array.take(rows, axis=0))


class Candidates(Struct):
    """Questions as rows of integers, best first within each split."""

    key: Hashes
    rows: Column
    """MAX_OPERANDS rows of the match table for each candidate, padded with -1. Ordered operands ascend."""
    split: Column
    final_fact: Column
    """The fact that answers a bridge question; -1 for a comparison."""

    def __len__(self) -> int:
        return len(self.key)

    def take(self, indexes: Column) -> Self:
        return type(self)(self.key[indexes], self.rows[indexes], self.split[indexes], self.final_fact[indexes])


def stack_operands(*row_columns: Column) -> Column:
    padding = [np.full(len(row_columns[0]), -1)] * (MAX_OPERANDS - len(row_columns))
    return np.stack([*row_columns, *padding], axis=1).astype(np.int32)


def save_match_table(path: Path, rival_array: Column, matches: MatchTable | None) -> None:
    """Write the file whole, since a cluster may run one task twice.

    A further file, or array in NumPy's format, takes as long as a small table. So `matches` follows as bytes.
    """
    with (temporary_path := path.with_name(f"unfinished-{uuid.uuid4().hex}")).open("wb") as file:
        np.save(file, rival_array)
        if matches:
            columns = (getattr(matches, name) for name in _COLUMNS_AFTER_RIVAL_TABLE)
            file.write(msgspec.msgpack.encode([(each.dtype.str, each.data) for each in columns]))
    temporary_path.replace(path)


def load_match_table(path: Path) -> MatchTable:
    with _translate_load_errors(path), path.open("rb") as file:
        rivals, columns = RivalTable(np.load(file)), msgspec.msgpack.decode(file.read(), type=list[tuple[str, bytes]])
        return MatchTable(rivals.facts, rivals.paragraphs, *(np.frombuffer(data, dtype) for dtype, data in columns))


def load_rival_table(path: Path) -> RivalTable:
    """Map the file into memory."""
    with _translate_load_errors(path):
        return RivalTable(np.asarray(np.load(path, mmap_mode="r")))


@contextmanager
def _translate_load_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, EOFError, msgspec.DecodeError) as error:
        raise AcqadError(f"{path}: the file was changed during this run ({error}); run the command again") from None
