"""The file of `generate --rejects`: a JSON line for each rejected candidate."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

import msgspec
import numpy as np
from msgspec import Struct

from acqad.dataset.keys import format_key
from acqad.dataset.marks import FactTriple
from acqad.dataset.rejections import Reason
from acqad.generators.job import Workspace
from acqad.generators.mining.miner import MiningTask, find_candidates
from acqad.generators.rejections import RejectionTrace, decode_reason
from acqad.generators.rendering.solutions import SolutionReader
from acqad.queries.hop_type import HopType

_CACHE_SIZE = 1 << 17
_MAX_LINE_BYTES = 1 << 16


class RejectedCandidate(Struct, forbid_unknown_fields=True):
    code: str
    hop_type: str
    count: int
    """1, except for the pairs and answers that an operator rejects in bulk, which have no `evidences`."""
    key: str | None
    """Set if the candidate was rejected after selection."""
    evidences: list[FactTriple]
    evidence_ids: list[FactTriple]
    """The facts that were bound when the rule applied."""


def is_rejects_file(path: Path) -> bool:
    with path.open("rb") as file:
        try:
            msgspec.json.decode(file.readline(_MAX_LINE_BYTES), type=RejectedCandidate)
        except msgspec.DecodeError, UnicodeDecodeError:
            return False
    return True


def iterate_traced_rows(trace: RejectionTrace) -> Iterator[tuple[int, list[int]]]:
    """Yield the code and the facts of each rejected row."""
    for codes, columns in trace.rows:
        for code, facts in zip(codes.tolist(), np.column_stack(columns).tolist(), strict=True):
            yield code, [fact for fact in facts if fact >= 0]


class RejectsWriter:
    def __init__(self, workspace: Workspace, file: BinaryIO) -> None:
        self._workspace, self._file = workspace, file
        self._describe_fact = lru_cache(_CACHE_SIZE)(self._read_fact)

    def write_mining_rejects(self, tasks: Iterable[MiningTask]) -> None:
        """Repeat `tasks` with a trace. So a run without a rejects file keeps no rejected row."""
        for task in tasks:
            limits, trace = np.array(task.limits), RejectionTrace()
            find_candidates(self._workspace, task.hop_type, limits, trace=trace, max_anchors=task.max_anchors)
            untraced_counts = Counter[Reason](trace)
            for code, facts in iterate_traced_rows(trace):
                untraced_counts[decode_reason(code)] -= 1
                self.write_candidate(task.hop_type, code, facts)
            for reason, count in (+untraced_counts).items():
                self._write_line(RejectedCandidate(reason, task.hop_type.name, count, None, [], []))

    def write_candidate(self, hop_type: HopType, code: int, facts: list[int], key: int | None = None) -> None:
        descriptions = [self._describe_fact(fact) for fact in facts]
        texts, ids = [text for text, _ in descriptions], [triple for _, triple in descriptions]
        key_text = None if key is None else format_key(key)
        self._write_line(RejectedCandidate(decode_reason(code), hop_type.name, 1, key_text, texts, ids))

    def _read_fact(self, fact_index: int) -> tuple[FactTriple, FactTriple]:
        link = self._workspace.compute_once(SolutionReader).read_link(fact_index)
        return (link.subject.label, link.entry.label, link.fact.text), (link.subject.id, link.entry.id, link.fact.value)

    def _write_line(self, candidate: RejectedCandidate) -> None:
        self._file.write(msgspec.json.encode(candidate) + b"\n")


@contextmanager
def open_rejects_writer(workspace: Workspace, path: Path) -> Iterator[RejectsWriter]:
    with path.open("wb") as file:
        yield RejectsWriter(workspace, file)
