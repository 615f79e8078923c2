"""Running the stages: select candidates, render them on workers, and repeat until the rejected ones are replaced."""

import hashlib
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
lazy import pandas as pd

from acqad.dataset.record import SPLITS
from acqad.dataset.rejections import Reason
from acqad.generators.columns import Column, count_equals
from acqad.generators.exclusions import Exclusions, save_paragraph_exclusions
from acqad.generators.job import Job, open_workspace
from acqad.generators.parts import PartSummary, SplitWriter
from acqad.generators.rejections import ACCEPTED, RejectionCounts, decode_reason, encode_reason
from acqad.generators.rendering.drafts import compute_question_id
from acqad.generators.rendering.renderer import RenderTask, read_candidate_facts, render_part
from acqad.generators.selection import ROW_COLUMNS, CandidateQueue, iterate_extended_queues
from acqad.generators.settings import DEFAULT_PARAGRAPH_COUNT, Settings
from acqad.queries.hop_type import HopType
from acqad.runtime.workers import WorkerPool
lazy from acqad.generators.rejects_file import RejectsWriter

CANDIDATES_IN_A_TASK = 1000
CANDIDATES_IN_A_BATCH = 20_000
"""The parts of one batch are in memory together when their items are interleaved. Longer contexts lower both."""
MIN_ACCEPTANCE_RATE = 0.1
FIRST_SPARE_SHARES = {False: 0.015, True: 0.06}
"""What a stream's first round renders beyond its target, by whether it has comparisons, which more rules reject."""
SMALL_SPARE_SHARE, SMALL_SPARE_COUNT = 0.1, 60
"""A small stream takes this share, up to this count. Every stream adds the square root of its target."""

type _Stream = tuple[int, bool]
"""A split's number, and whether the questions are comparisons."""
type _Submission = tuple[pd.DataFrame, Sequence[RenderTask], Iterator[PartSummary]]
"""Candidates in the order of their tasks, those tasks, and their results."""

_STREAMS = [(split, is_comparison) for is_comparison in (False, True) for split in range(len(SPLITS))]
_RESULT_TYPES = {"text_hash": np.uint64} | dict.fromkeys(("id", "anchors", "hop_type", "copy_failure"), object)
"""All other columns of a part's summary are 64-bit integers."""
_CANDIDATE_COLUMNS = ["table", "key", "id", "position", "batch", *ROW_COLUMNS]
"""Those that an accepted question no longer needs."""
_WRITING_COLUMNS = ["part", "offset", "size", "rank", "anchors"]
"""Those that a written question no longer needs."""


class Pipeline:
    def __init__(
        self,
        job: Job,
        settings: Settings,
        hop_types: Sequence[HopType],
        exclusions: Exclusions,
        pool: WorkerPool,
        rejects: RejectsWriter | None = None,
    ) -> None:
        self._job, self._settings, self._pool = job, settings, pool
        self._exclusions, self._rejects = exclusions, rejects
        scale = max((settings.distractors or settings.paragraphs) // DEFAULT_PARAGRAPH_COUNT, 1)
        self._task_size, self._batch_size = CANDIDATES_IN_A_TASK // scale, CANDIDATES_IN_A_BATCH // scale
        if exclusions.paragraphs:
            save_paragraph_exclusions(open_workspace(job), exclusions.paragraphs)
        bridge_quotas = [round(size * settings.multi_hop) for size in settings.sizes.values()]
        self._quotas = {
            (split, is_comparison): size - quota if is_comparison else quota
            for split, (size, quota) in enumerate(zip(settings.sizes.values(), bridge_quotas, strict=True))
            for is_comparison in (False, True)
        }
        self._queues = {
            is_comparison: CandidateQueue(
                job,
                settings,
                [each for each in hop_types if each.is_comparison == is_comparison and settings.is_selected(each)],
                [self._quotas[split, is_comparison] for split in range(len(SPLITS))],
                pool,
            )
            for is_comparison in (False, True)
        }
        self._tried_counts, self._accepted_counts = Counter[_Stream](), Counter[_Stream]()
        self._text_hashes: set[int] = set()
        self._rendering_rejections: RejectionCounts = Counter()
        self._unwritten: list[pd.DataFrame] = []
        self._written: list[pd.DataFrame] = []
        self._part_names: list[str] = []
        self.resumed_part_count = 0
        self.anchors: list[set[str]] = [set() for _ in SPLITS]
        """For each split, the names that its questions state."""
        self.matched_ids: set[str] = set()
        """The members of `exclusions.question_ids` that a candidate had."""

    @property
    def rejections(self) -> RejectionCounts:
        return sum((queue.rejections for queue in self._queues.values()), self._rendering_rejections.copy())

    def run(self, output_directory: Path, advance: Callable[[float], None]) -> pd.DataFrame:
        """Write the split files until they are full or the graph is exhausted. Return a row for each question."""
        with ExitStack() as stack:
            writer = SplitWriter(output_directory, stack)
            queues = iterate_extended_queues(self._queues.values())
            while requests := self._count_requests(targets := self._allocate_targets()):
                for batch in self._iterate_rendered_batches(self._submit_batches(requests, queues), advance):
                    self._accept(batch)
                    self._write_accepted(writer, targets)
                queues = iter(self._queues.values())
            self._write_accepted(writer, targets)
            writer.finish()
        if self._rejects:
            for queue in self._queues.values():
                self._rejects.write_mining_rejects(queue.list_mining_tasks())
        return pd.concat(self._written, ignore_index=True) if self._written else pd.DataFrame()

    def _submit_batches(
        self, requests: dict[_Stream, int], queues: Iterator[CandidateQueue]
    ) -> dict[int, list[_Submission]]:
        """Have the requested candidates of each queue rendered, and return the submissions that each batch adds.

        A candidate's `position`, from 0 to 1, is that within its stream's request. So every batch has all the streams.
        """
        batch_count = math.ceil(sum(requests.values()) / self._batch_size)
        batches: dict[int, list[_Submission]] = {}
        for queue in queues:
            is_comparison, taken = queue is self._queues[True], []
            for split in range(len(SPLITS)):
                candidates = queue.take(split, requests.get((split, is_comparison), 0))
                self._tried_counts[split, is_comparison] += len(candidates)
                taken.append(candidates.assign(position=(np.arange(len(candidates)) + 0.5) / max(len(candidates), 1)))
            table = pd.concat(taken, ignore_index=True).assign(is_comparison=is_comparison)
            table["batch"] = (table["position"] * batch_count).astype(np.int64)
            # A task has a fixed cost, so that of a rare hop type takes the candidates of several batches.
            spans = np.maximum(self._task_size * batch_count // count_equals(table["table"].to_numpy()), 1)
            numbers = table["batch"].to_numpy() // spans * spans
            for number in np.unique(numbers).tolist():
                candidates = table[numbers == number]
                tasks, indexes = zip(*self._plan_tasks(queue, candidates), strict=True)
                # Mining for the other queue goes first. These tasks fill the time in which a worker would wait.
                summaries = self._pool.submit_all(render_part, tasks, priority=-1 - number)
                batches.setdefault(number, []).append((candidates.take(np.concatenate(indexes)), tasks, summaries))
        return batches

    def _iterate_rendered_batches(
        self, batches: dict[int, list[_Submission]], advance: Callable[[float], None]
    ) -> Iterator[pd.DataFrame]:
        frames: list[pd.DataFrame] = []
        due_numbers = (candidates["batch"].unique().tolist() for each in batches.values() for candidates, _, _ in each)
        for number in sorted(set(batches).union(*due_numbers)):
            rendered = pd.concat(frames + [self._collect_results(each, advance) for each in batches.get(number, ())])
            is_due = rendered["batch"].to_numpy() == number
            frames = [] if is_due.all() else [rendered[~is_due]]
            yield rendered[is_due]

    def _write_accepted(self, writer: SplitWriter, targets: dict[_Stream, int]) -> None:
        """Write the accepted questions that are within their stream's target. The others wait for it to grow."""
        limits = np.array([[targets[split, False], targets[split, True]] for split in range(len(SPLITS))])
        for number, items in enumerate(self._unwritten):
            is_due = items["rank"] < limits[items["split"].to_numpy(), items["is_comparison"].to_numpy(np.int64)]
            if is_due.any():
                due_items, self._unwritten[number] = items[is_due], items[~is_due]
                parts = due_items["part"].unique().tolist()
                paths = {part: Path(self._job.work_directory, self._part_names[part]) for part in parts}
                writer.write_batch(paths, due_items[["split", "part", "offset", "size"]].to_numpy(np.int64))
                anchors, splits = due_items["anchors"].to_numpy(), due_items["split"].to_numpy()
                for split, names in enumerate(self.anchors):
                    names.update(filter(None, "\n".join(anchors[splits == split].tolist()).split("\n")))
                self._written.append(due_items.drop(columns=_WRITING_COLUMNS))
        self._unwritten = [items for items in self._unwritten if len(items)]

    def _allocate_targets(self) -> dict[_Stream, int]:
        """Give the quota of an exhausted stream to the other type in its split, and then to the other splits."""
        capacities = {
            stream: self._accepted_counts[stream] if self._queues[stream[1]].is_exhausted(stream[0]) else math.inf
            for stream in _STREAMS
        }
        targets = {stream: int(min(self._quotas[stream], capacities[stream])) for stream in _STREAMS}
        splits = range(len(SPLITS))
        for group in (*([split] for split in splits), splits):
            streams = [stream for stream in sorted(_STREAMS) if stream[0] in group]
            for stream in streams:
                missing_count = sum(self._quotas[each] - targets[each] for each in streams)
                targets[stream] = int(min(targets[stream] + missing_count, capacities[stream]))
        return targets

    def _count_requests(self, targets: dict[_Stream, int]) -> dict[_Stream, int]:
        requests = {}
        for stream, target in targets.items():
            if (missing_count := target - self._accepted_counts[stream]) > 0:
                rate = self._accepted_counts[stream] / tried if (tried := self._tried_counts[stream]) else 1
                # A further round costs a task for each hop type, which matters most in a small run.
                least_spare_count = min(missing_count * SMALL_SPARE_SHARE, SMALL_SPARE_COUNT)
                first_spare_count = int(max(missing_count * FIRST_SPARE_SHARES[stream[1]], least_spare_count))
                spare_count = math.isqrt(missing_count) + (2 if tried else first_spare_count)
                requests[stream] = math.ceil(missing_count / max(rate, MIN_ACCEPTANCE_RATE)) + spare_count
                if rate < MIN_ACCEPTANCE_RATE:
                    # A stream that rejects nearly all is exhausted in a few rounds, and not in hundreds.
                    requests[stream] += tried // 2
        return requests

    def _collect_results(self, submission: _Submission, advance: Callable[[float], None]) -> pd.DataFrame:
        """Wait for the tasks, and return the candidates with their summaries' columns."""
        candidates, tasks, summaries = submission
        columns: dict[str, list[Any]] = {}
        for task, summary in zip(tasks, summaries, strict=True):
            self.resumed_part_count += summary.is_resumed
            values: dict[str, list[Any]] = {
                "code": summary.codes,
                "id": summary.ids,
                "text_hash": summary.text_hashes,
                "final_fact": summary.final_facts,
                "anchors": summary.anchors,
                "item_count": summary.item_counts,
                "offset": summary.list_offsets(),
                "size": summary.sizes,
                "part": [len(self._part_names)] * len(task.keys),
                "hop_type": [task.hop_type.name] * len(task.keys),
            }
            if self._settings.counterfactual:
                values["copy_failure"] = list(map(summary.copy_failures.get, range(len(task.keys))))
            for name, column in values.items():
                columns.setdefault(name, []).extend(column)
            self._part_names.append(task.part_name)
            advance(summary.codes.count(ACCEPTED))
        results = {
            name: pd.Series(each, candidates.index, _RESULT_TYPES.get(name, np.int64)) for name, each in columns.items()
        }
        return candidates.assign(**results)

    def _plan_tasks(self, queue: CandidateQueue, batch: pd.DataFrame) -> Iterator[tuple[RenderTask, Column]]:
        """Yield tasks, each with its candidates' positions in `batch`. Adjacent rows share their paragraphs."""
        keys, rows = batch["key"].to_numpy(np.int64).view(np.uint64), batch[ROW_COLUMNS].to_numpy(np.int32)
        groups: dict[Any, Any] = batch.groupby("table").indices
        for table, positions in sorted(groups.items(), key=lambda item: -len(item[1])):
            hop_type, table_name = queue.tables[table]
            positions = positions[np.argsort(rows[positions, 0], kind="stable")]
            for some in np.array_split(positions, -(-len(positions) // self._task_size)):
                name = hashlib.sha256(table_name.encode() + keys[some].tobytes()).hexdigest()[:24]
                task = RenderTask(self._job, hop_type, table_name, keys[some], rows[some], f"{name}.part")
                task.has_exclusions = self._exclusions.paragraphs is not None
                yield task, some

    def _accept(self, batch: pd.DataFrame) -> None:
        batch = batch.take(np.lexsort((batch["split"], batch["is_comparison"], batch["position"])))
        codes = batch.pop("code").tolist()
        for position, text_hash in enumerate(batch.pop("text_hash").tolist()):
            if codes[position] == ACCEPTED:
                if text_hash in self._text_hashes:
                    codes[position] = encode_reason(Reason.DUPLICATE)
                self._text_hashes.add(text_hash)
        if self._exclusions.keys or self._exclusions.question_ids:
            self._reject_marked(batch, batch["id"].tolist(), codes)
        if self._rejects:
            self._write_rejects(self._rejects, batch, codes)
        self._rendering_rejections.update({decode_reason(code): n for code, n in Counter(codes).items() if code})
        items = batch.drop(columns=_CANDIDATE_COLUMNS)[np.equal(codes, ACCEPTED)]
        ranks, splits, are_comparisons = np.zeros(len(items), np.int64), items["split"], items["is_comparison"]
        for stream in _STREAMS:
            members = np.flatnonzero((splits.to_numpy() == stream[0]) & (are_comparisons.to_numpy() == stream[1]))
            ranks[members] = self._accepted_counts[stream] + np.arange(len(members))
            self._accepted_counts[stream] += len(members)
        self._unwritten.append(items.assign(rank=ranks))

    def _reject_marked(self, batch: pd.DataFrame, question_ids: list[str], codes: list[int]) -> None:
        """Call this after finding the duplicates, so that no duplicate of a marked question takes its place."""
        keys, marked_ids = batch["key"].to_numpy(np.int64).view(np.uint64).tolist(), self._exclusions.question_ids
        for position, (key, question_id) in enumerate(zip(keys, question_ids, strict=True)):
            matched_ids = marked_ids and marked_ids.intersection((question_id, compute_question_id(question_id)))
            if codes[position] == ACCEPTED and (matched_ids or key in self._exclusions.keys):
                codes[position] = encode_reason(Reason.MARKED_BAD)
                self.matched_ids |= matched_ids

    def _write_rejects(self, rejects: RejectsWriter, batch: pd.DataFrame, codes: list[int]) -> None:
        rejected = batch.assign(code=codes)[np.not_equal(codes, ACCEPTED)]
        values = rejected[["code", "is_comparison", "table", "key", *ROW_COLUMNS]].to_numpy(np.int64).tolist()
        for code, is_comparison, table, key, *rows in sorted(values, key=lambda row: row[1:3]):
            hop_type, table_name = self._queues[is_comparison].tables[table]
            facts = read_candidate_facts(Path(self._job.work_directory, table_name), rows)
            rejects.write_candidate(hop_type, code, facts, key % 2**64)
