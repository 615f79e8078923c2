"""Mining one hop type until it has enough candidates. This runs on workers."""

from collections import Counter

import numpy as np
from msgspec import Struct

from acqad.dataset.keys import compute_keys
from acqad.dataset.record import SPLITS
from acqad.generators.columns import Column, count_earlier_equals, find_runs
from acqad.generators.index.tables import FactFlag
from acqad.generators.job import Job, Workspace, open_workspace
from acqad.generators.mining.hop_counts import demote_by_hop_count, filter_by_hop_count
from acqad.generators.mining.matching import PatternMatcher
from acqad.generators.mining.rival_order import sort_matches
from acqad.generators.mining.rows import Rows
from acqad.generators.mining.tables import Candidates, MatchTable, load_match_table, save_match_table
from acqad.generators.operators import OPERATORS
from acqad.generators.operators.base import Operator
from acqad.generators.rejections import RejectionCounts, RejectionTrace
from acqad.queries.hop_type import HopType


class MatchingProgress(Struct):
    """How far matching has come, so that a task with greater limits continues from there."""

    next_blocks: list[int]
    """For each split, the first block that has not been matched."""
    rejections: RejectionCounts
    file_name: str | None = None
    """The file of the matches, in the job's directory, if there are any."""


class MiningTask(Struct):
    job: Job
    hop_type: HopType
    limits: list[int]
    """The most candidates to return for each split."""
    table_name: str
    progress: MatchingProgress | None = None
    max_anchors: int | None = None
    """No block is matched that starts after this many anchors of each property and class."""


class MiningResult(Struct):
    candidates: Candidates | None
    has_more: list[bool]
    """For each split, whether a greater limit may give more candidates."""
    rejections: RejectionCounts
    progress: MatchingProgress
    infobox_shares: Column | None = None
    """For each candidate, the share of its first operand's facts that only an infobox paragraph states."""
    rival_shortfalls: Column | None = None
    is_sparse: bool = False
    """Whether matching stopped at the task's `max_anchors`, short of its limits."""


def mine_hop_type(task: MiningTask) -> MiningResult:
    workspace = open_workspace(task.job)
    result, table = find_candidates(
        workspace, task.hop_type, np.array(task.limits), progress=task.progress, max_anchors=task.max_anchors
    )
    if table and (result.candidates or any(result.has_more)):
        matches = table if any(result.has_more) else None
        save_match_table(workspace.directory / task.table_name, make_rival_array(table), matches)
        result.progress.file_name = task.table_name if matches else None
    return result


def find_candidates(
    workspace: Workspace,
    hop_type: HopType,
    limits: Column,
    *,
    anchor: int | None = None,
    trace: RejectionTrace | None = None,
    progress: MatchingProgress | None = None,
    max_anchors: int | None = None,
) -> tuple[MiningResult, MatchTable | None]:
    """With `anchor`, match only from that node. With `trace`, count the rejections in it."""
    matcher = PatternMatcher(workspace, hop_type, anchor)
    operator = OPERATORS[hop_type.header.kind](workspace, hop_type)
    progress = progress or MatchingProgress([0] * len(SPLITS), Counter())
    rejections: RejectionCounts = progress.rejections.copy() if trace is None else trace
    # Where questions are split at random, all rows are in the first split until they become candidates.
    row_limits = np.array([limits.sum(), 0, 0]) if workspace.settings.is_paper else limits
    next_blocks, is_open, table = np.array(progress.next_blocks), row_limits > 0, None
    if progress.file_name:
        table = load_match_table(workspace.directory / progress.file_name)
        is_open &= operator.count_supply(table) < row_limits
    for block in range(matcher.count_blocks(max_anchors)):
        if (is_due := is_open & (next_blocks == block)).any():
            next_blocks += is_due
            if len(rows := matcher.match_block(block, is_due, rejections)):
                operator.complete_rows(rows)
                demote_by_hop_count(workspace.settings, hop_type, rows)
                new_table = _make_table(operator, rows, block)
                table = MatchTable.concatenate([table, new_table]) if table else new_table
                is_open &= operator.count_supply(table) < row_limits
    has_more = (row_limits > 0) & (next_blocks < matcher.count_blocks())
    is_cut = has_more & is_open
    progress = MatchingProgress(next_blocks.tolist(), Counter(rejections))
    if workspace.settings.is_paper:
        has_more[:] = has_more[0]
    if not table:
        return MiningResult(None, has_more.tolist(), rejections, progress, is_sparse=bool(is_cut.any())), None
    candidates, has_more_pairs = operator.make_candidates(table, limits, rejections)
    candidates = filter_by_hop_count(workspace.settings, table, candidates, rejections)
    is_kept = count_earlier_equals(candidates.split) < limits[candidates.split]
    has_more |= has_more_pairs
    has_more[candidates.split[~is_kept]] = True
    candidates = candidates.take(is_kept)
    paragraphs = table.paragraphs[candidates.rows[:, 0], : len(hop_type.pattern.edges)]
    infobox_shares = (paragraphs >= workspace.index.node_count).mean(axis=1)
    rival_shortfalls = table.rival_shortfall[candidates.rows[:, 0]]
    is_sparse = bool((is_cut & (np.bincount(candidates.split, minlength=len(SPLITS)) < limits)).any())
    result = MiningResult(
        candidates, has_more.tolist(), rejections, progress, infobox_shares, rival_shortfalls, is_sparse
    )
    return result, table


def _make_table(operator: Operator, rows: Rows, block: int) -> MatchTable:
    index, pattern = operator.index, operator.pattern
    facts, paragraphs = (
        np.stack([columns[edge] for edge in sorted(columns)], axis=1).astype(np.int32)
        for columns in (rows.facts, rows.paragraphs)
    )
    hash_sum = np.zeros(len(rows), np.uint64)
    list_edges = {
        edge
        for step in pattern.steps
        for edge in step.edge_indexes
        if step.mode in ("list", "constraint") and not pattern.edges[edge].is_inverse
    }
    for edge, column in rows.facts.items():
        is_whole_list = (index.facts.flags[column] & FactFlag.COMPLETE_PROPERTY != 0) & (edge in list_edges)
        starts = np.where(is_whole_list, index.facts.list_start[column], np.maximum(column, 0))
        hash_sum += index.sum_hashes(starts, np.where(is_whole_list, index.facts.list_size[column], column >= 0))
    blocks, unset = np.full(len(rows), block, np.int16), np.zeros(len(rows), np.int8)
    table = MatchTable(facts, paragraphs, blocks, unset, unset, unset, rows.split, rows.is_candidate, hash_sum)
    ranks = operator.compute_ranks(compute_keys(operator.name, hash_sum))
    return sort_matches(operator.workspace, operator.hop_type, table, ranks, rows.rejections)


def make_rival_array(table: MatchTable) -> Column:
    """Return the array of a `RivalTable`."""
    keys = (table.round, table.group, table.block.astype(np.int32) * len(SPLITS) + table.split)
    bounds = [column.astype(np.int32) for key in keys for column in find_runs(key)]
    return np.column_stack((table.facts, table.paragraphs, *bounds))
