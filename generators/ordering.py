"""Ordering the candidates of several hop types so that every prefix has the requested mix.

Hop types take turns by weight. A candidate's time is that of its turn, which comes later if it repeats a fact.
"""

import heapq
from collections.abc import Sequence

import numpy as np
lazy import pandas as pd

from acqad.dataset.keys import hash_text
from acqad.dataset.record import SPLITS
from acqad.generators.columns import Column, compute_order, count_earlier_equals
from acqad.generators.job import Workspace
from acqad.queries.hop_type import HopType

FIRST_REPEAT_USES = 10
"""The first repeat of a fact counts as this many further uses, so that nearly any unused fact goes before it."""
INFOBOX_COST = 5
"""A question with no prose evidence costs its hop type this many more turns."""
RIVAL_SHORTFALL_FACTOR = 2
"""Lacking n like rivals counts as n squared uses of a question's fact, times this."""
MAX_HOP_TYPE_SHARE = 0.144
MAX_SUBJECT_SHARE = 0.007
FREE_SUBJECT_USES = 10
"""The shares of the bridge candidates that one hop type, and beyond a few questions one final subject, may have."""
LAST_POSITION = 1 << 40


class CandidateOrderer:
    def __init__(self, workspace: Workspace, hop_types: Sequence[HopType]) -> None:
        self._facts, self._settings = workspace.index.facts, (settings := workspace.settings)
        self._is_comparison = any(each.is_comparison for each in hop_types)
        self._phases = np.array([hash_text(f"{settings.seed} {each.name}") / 2**64 for each in hop_types])
        self.weights = np.array([settings.get_weight(hop_type) for hop_type in hop_types])
        self.is_elastic = np.array([not settings.is_paper and each.name not in settings.weights for each in hop_types])
        """Whether each hop type gets fewer turns if it repeats facts or lacks prose: unless its weight was set."""
        self.limits_shares = not (self._is_comparison or settings.only or settings.is_paper)

    def order(self, columns: dict[str, Column], demand: Column) -> pd.DataFrame:
        """Return the candidates without duplicates, in order of their `time`.

        If `limits_shares`, the time is a position in the split, which is `min_position` or more where that is possible.
        """
        streams = columns["hop_type"] * len(SPLITS) + columns["split"]
        rows, _ = self._sort_by_time(columns, streams, np.arange(len(streams)), 0)
        rows = rows[~pd.Index(columns["key"][rows]).duplicated()]
        uses = np.zeros(len(rows), np.int64) if self._is_comparison else self._count_uses(columns, streams, rows)
        by_uses = compute_order(uses)
        rows, times = self._sort_by_time(columns, streams, rows[by_uses], uses[by_uses])
        min_positions = np.zeros(len(streams))
        if self.limits_shares:
            min_positions[rows] = count_earlier_equals(streams[rows]) / MAX_HOP_TYPE_SHARE
            # In dev and test, variety is not worth a context in which a solver can tell the gold chain.
            min_positions[(columns["rival_shortfall"] > 0) & (columns["split"] > 0)] += LAST_POSITION
            rows, _ = self._delay(columns, rows, min_positions, demand)
            shares = np.array(list(self._settings.shares.values()))[columns["split"][rows]]
            subject_uses = count_earlier_equals(self._facts.subject[columns["final_fact"][rows]]) - FREE_SUBJECT_USES
            min_positions[rows] = np.maximum(min_positions[rows], subject_uses * shares / MAX_SUBJECT_SHARE)
            rows, times = self._delay(columns, rows, min_positions, demand)
        ordered = {name: column[rows] for name, column in columns.items()}
        return pd.DataFrame(ordered | {"time": times, "min_position": min_positions[rows]}, copy=False)

    def _count_uses(self, columns: dict[str, Column], streams: Column, rows: Column) -> Column:
        """Return, for each of `rows`, how many of its stream take its final fact first, with its penalties.

        How often other hop types use a fact is left out. A solver could learn that the rarer chain is the gold one.
        """
        lists, streams = self._facts.list_start[columns["final_fact"][rows]], streams[rows]
        penalties = np.zeros(len(rows), np.int64)
        if not self._settings.is_paper:
            penalties += columns["rival_shortfall"][rows].astype(np.int64) ** 2 * RIVAL_SHORTFALL_FACTOR
        own_uses = count_earlier_equals(streams << 32 | lists)
        fact_counts = np.bincount(streams, own_uses == 0).astype(np.int64)
        # Of the hop types that lead to one fact, the one with the fewest facts takes it. The others have alternatives.
        claims, is_repeat = compute_order(own_uses + penalties, fact_counts[streams]), np.empty(len(rows), np.bool_)
        is_repeat[claims] = count_earlier_equals(lists[claims]) > 0
        return np.asarray(own_uses + FIRST_REPEAT_USES * is_repeat + penalties)

    def _sort_by_time(
        self, columns: dict[str, Column], streams: Column, rows: Column, uses: Column | int
    ) -> tuple[Column, Column]:
        """Give each stream's `rows` their turns in this order. Return them sorted by time, and their times."""
        numbers = columns["hop_type"][rows]
        costs = np.where(self.is_elastic[numbers], (1 + uses) * (1 + INFOBOX_COST * columns["infobox_share"][rows]), 1)
        totals = pd.Series(costs).groupby(streams[rows], sort=False).cumsum().to_numpy()
        times = (totals - self._phases[numbers]) / self.weights[numbers]
        order = np.argsort(times, kind="stable")
        return rows[order], times[order]

    def _delay(
        self, columns: dict[str, Column], rows: Column, min_positions: Column, demand: Column
    ) -> tuple[Column, Column]:
        """Move rows back to their `min_positions`, as far as others can come first. Return them, and positions."""
        splits, positions = columns["split"][rows], np.zeros(len(rows), np.int64)
        limits = min_positions[rows].astype(np.int64) * self.is_elastic[columns["hop_type"][rows]]
        for split, count in enumerate(demand.tolist()):
            members = np.flatnonzero(splits == split)
            positions[members[_schedule(limits[members], count)]] = np.arange(len(members))
        order = compute_order(positions)
        return rows[order], positions[order]


def _schedule(min_positions: Column, count: int) -> Column:
    """Return an order of the indexes in which each of the first `count` positions has the lowest index that it allows.

    A position that allows none takes the index with the lowest of `min_positions`.
    """
    order = compute_order(np.maximum(min_positions, 0))
    waiting, limits = order.tolist(), min_positions[order].tolist()
    ready: list[int] = []
    scheduled, admitted_count, size = [], 0, len(limits)
    for position in range(min(count, size)):
        while admitted_count < size and (limits[admitted_count] <= position or not ready):
            heapq.heappush(ready, waiting[admitted_count])
            admitted_count += 1
        scheduled.append(heapq.heappop(ready))
    return np.concatenate((np.array(scheduled + sorted(ready), np.int64), order[admitted_count:]))
