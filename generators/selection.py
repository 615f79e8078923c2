"""The select stage: mining several hop types until their ordered candidates meet the demand of each split."""

import importlib
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
lazy import pandas as pd

from acqad.dataset.keys import hash_text
from acqad.dataset.record import SPLITS
from acqad.generators.columns import Column, Mask
from acqad.generators.job import Job, open_workspace
from acqad.generators.mining.miner import MiningResult, MiningTask, mine_hop_type
from acqad.generators.mining.tables import MAX_OPERANDS
from acqad.generators.ordering import MAX_HOP_TYPE_SHARE, CandidateOrderer
from acqad.generators.rejections import RejectionCounts
from acqad.generators.settings import Settings
from acqad.queries.hop_type import HopType
from acqad.runtime.workers import WorkerPool

ROW_COLUMNS = [f"row_{number}" for number in range(MAX_OPERANDS)]
SPARE_SHARE = 0.3
"""Candidates that are ordered beyond the quota, to replace those that rendering rejects."""
INITIAL_LIMIT_FACTOR = 3
"""A hop type is first asked for this many times its share, since other hop types will not fill their shares."""
GROWTH = 3
MAX_SEARCH_LIMIT = 5000
"""A hop type with this many candidates is not mined further to keep the others within their maximum shares."""
ANCHORS_PER_CANDIDATE = 200
"""A hop type that needs more is not mined further, unless its weight was set or the others cannot meet the demand."""
_COLUMNS = ["table", "split", "key", "final_fact", *ROW_COLUMNS]


class CandidateQueue:
    """The candidates of the bridge types, or of the comparisons, in the order in which each split takes them.

    The order depends on the settings alone, and not on how much of it is taken. So removing a question moves no other.
    """

    def __init__(
        self, job: Job, settings: Settings, hop_types: Sequence[HopType], quotas: Sequence[int], pool: WorkerPool
    ) -> None:
        self._job, self._hop_types, self._pool = job, hop_types, pool
        self._orderer = CandidateOrderer(open_workspace(job), hop_types)
        is_used = np.array([settings.shares[split] > 0 for split in SPLITS])
        self._demand = (np.ceil(np.array(quotas) * (1 + SPARE_SHARE)).astype(np.int64) + 8) * is_used
        self._limits = np.zeros((len(hop_types), len(SPLITS)), np.int64)
        self._results: dict[int, tuple[MiningResult, dict[str, Column]]] = {}
        self._last_tasks: dict[int, MiningTask] = {}
        self._taken_counts = [0] * len(SPLITS)
        self._has_more = is_used & bool(hop_types)
        self._is_started = False
        self.tables: list[tuple[HopType, str]] = []
        """The hop type and the file name of each match table that the `table` column refers to."""

    @cached_property
    def _queues(self) -> list[pd.DataFrame]:
        return [pd.DataFrame(np.zeros((0, len(_COLUMNS)), np.int64), columns=_COLUMNS)] * len(SPLITS)

    @property
    def rejections(self) -> RejectionCounts:
        return sum((result.rejections for _, (result, _) in sorted(self._results.items())), Counter())

    def list_mining_tasks(self) -> list[MiningTask]:
        """Return the last task of each hop type: the one whose rejections `rejections` counts."""
        return list(self._last_tasks.values())

    def is_exhausted(self, split: int) -> bool:
        return not self._has_more[split] and self._taken_counts[split] == len(self._queues[split])

    def take(self, split: int, count: int) -> pd.DataFrame:
        start = self._taken_counts[split]
        while self._has_more[split] and len(self._queues[split]) < start + count:
            deque(self.iterate_rounds(), 0)
        self._taken_counts[split] = min(start + count, len(self._queues[split]))
        return self._queues[split].iloc[start : start + count]

    def iterate_rounds(self) -> Iterator[int]:
        """Mine until no hop type runs out before the demand is met, and append the candidates that are new.

        Whenever the workers have been given a round of tasks, yield their number.
        """
        if not self._has_more.any():
            return
        self._demand = self._demand * (2 if self._is_started else 1) * self._has_more
        self._is_started = True
        shares = np.minimum(INITIAL_LIMIT_FACTOR * self._orderer.weights / self._orderer.weights.sum(), 1)
        limits = np.maximum(self._limits, np.ceil(np.outer(shares, self._demand)).astype(np.int64))
        while True:
            yield from self._mine(limits)
            ordered = self._order_candidates()
            has_more = np.array([self._results[number][0].has_more for number in range(len(self._hop_types))])
            is_sparse = np.array([[self._results[number][0].is_sparse] for number in range(len(self._hop_types))])
            horizons = self._find_horizons(ordered)
            is_short = (self._find_last_times(ordered) < horizons) & (self._demand > 0)
            is_short |= self._find_needed_types(ordered) & (limits < MAX_SEARCH_LIMIT)
            is_short &= has_more & (~is_sparse | np.isinf(horizons))
            if not is_short.any():
                break
            limits = np.where(is_short, limits * GROWTH, limits)
        for split, queue in enumerate(self._queues):
            if self._has_more[split]:
                members = np.flatnonzero(ordered["split"].to_numpy() == split)
                self._has_more[split] = has_more[:, split].any() or len(members) > self._demand[split]
                candidates = ordered[_COLUMNS].take(members[: self._demand[split]])
                if len(queue):
                    candidates = pd.concat([queue, candidates[~candidates["key"].isin(queue["key"])]])
                self._queues[split] = candidates

    def _mine(self, limits: Column) -> Iterator[int]:
        """Mine the hop types that have no result yet, or may have more candidates under their new limits."""
        numbers = [
            number
            for number in range(len(self._hop_types))
            if number not in self._results
            or ((limits[number] > self._limits[number]) & self._results[number][0].has_more).any()
        ]
        self._limits = limits
        tasks = [self._make_task(number, limits[number].tolist()) for number in numbers]
        results = self._pool.submit_all(mine_hop_type, tasks)
        yield len(tasks)
        for number, task, result in zip(numbers, tasks, results, strict=True):
            columns, self._last_tasks[number] = {}, task
            if candidates := result.candidates:
                columns = {
                    "table": np.full(len(candidates), len(self.tables)),
                    "split": candidates.split,
                    "key": candidates.key.view(np.int64),
                    "final_fact": candidates.final_fact,
                    "infobox_share": np.asarray(result.infobox_shares),
                    "rival_shortfall": np.asarray(result.rival_shortfalls),
                    "hop_type": np.full(len(candidates), number),
                } | dict(zip(ROW_COLUMNS, candidates.rows.T, strict=True))
                self.tables.append((task.hop_type, task.table_name))
            result.candidates = result.infobox_shares = result.rival_shortfalls = None
            self._results[number] = result, columns

    def _make_task(self, number: int, limits: list[int]) -> MiningTask:
        hop_type, earlier = self._hop_types[number], self._results.get(number)
        table_name = f"{hash_text(f'{hop_type.name}{limits}'):016x}.table"
        max_anchors = ANCHORS_PER_CANDIDATE * sum(limits) if self._orderer.is_elastic[number] else None
        return MiningTask(self._job, hop_type, limits, table_name, earlier and earlier[0].progress, max_anchors)

    def _order_candidates(self) -> pd.DataFrame:
        parts = [columns for _, (_, columns) in sorted(self._results.items()) if columns]
        if not parts:
            return pd.DataFrame(columns=[*_COLUMNS, "hop_type", "time", "min_position"], dtype=np.int64)
        columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        return self._orderer.order(columns, self._demand)

    def _find_last_times(self, ordered: pd.DataFrame) -> Column:
        """Return the time of the last candidate of each hop type in each split."""
        times = np.zeros(self._limits.shape)
        np.maximum.at(times, (ordered["hop_type"].to_numpy(), ordered["split"].to_numpy()), ordered["time"].to_numpy())
        return times

    def _find_needed_types(self, ordered: pd.DataFrame) -> Mask:
        """Return the hop types that are below their maximum share, in the splits where a share is exceeded."""
        counts, is_exceeded = np.zeros(self._limits.shape), np.zeros(len(SPLITS), np.bool_)
        if self._orderer.limits_shares:
            numbers, splits, times = (ordered[name].to_numpy() for name in ("hop_type", "split", "time"))
            is_due = times < self._demand[splits]
            np.add.at(counts, (numbers[is_due], splits[is_due]), 1)
            is_exceeded[splits[is_due & (ordered["min_position"].to_numpy() > times + 1)]] = True
        return np.asarray(is_exceeded & (counts < MAX_HOP_TYPE_SHARE * self._demand))

    def _find_horizons(self, ordered: pd.DataFrame) -> Column:
        """Return the time at which each split's demand is met, or infinity."""
        all_times, splits = ordered["time"].to_numpy(), ordered["split"].to_numpy()
        times = [all_times[splits == split] for split in range(len(SPLITS))]
        return np.array([t[n - 1] if 0 < n <= len(t) else np.inf for t, n in zip(times, self._demand, strict=True)])


def iterate_extended_queues(queues: Iterable[CandidateQueue]) -> Iterator[CandidateQueue]:
    """Yield each queue once it is extended.

    The queues take turns, so that the workers mine for one while this process orders another's candidates.
    """
    waiting = deque((queue, queue.iterate_rounds()) for queue in queues)
    for _, rounds in waiting:
        next(rounds, None)
    importlib.import_module("pandas")  # The workers mine meanwhile.
    while waiting:
        queue, rounds = waiting.popleft()
        if next(rounds, None) is None:
            yield queue
        else:
            waiting.append((queue, rounds))
