"""Ordering the matches of a block so that the neighbours of a row could as well have been chosen for its question.

A solver can learn what the select stage prefers: unused facts and answers, prose, a known occupation. So neighbours
agree in those, and then in class and fame.
"""

import numpy as np

from acqad.dataset.keys import Hashes, mix_hashes
from acqad.dataset.record import SPLITS
from acqad.dataset.rejections import Reason
from acqad.generators.columns import (
    Column,
    Mask,
    combine_columns,
    compute_order,
    count_earlier_equals,
    count_equals,
    find_runs,
)
from acqad.generators.index.tables import FactIndex
from acqad.generators.job import Workspace
from acqad.generators.mining.tables import MatchTable
from acqad.generators.rejections import RejectionCounts
from acqad.generators.settings import DEFAULT_PARAGRAPH_COUNT
from acqad.queries.hop_type import HopType
from acqad.queries.lexicon import OCCUPATION
from acqad.queries.pattern import Pattern

VALUE_CLUE_WEIGHT = 3
"""Near misses share a value this many times as often as a list, which lowers the number of distinct chains."""
FAME_LEVELS_IN_A_BAND = 4
"""Near misses are within a factor of four in the number of paragraphs that mention them."""


def sort_matches(
    workspace: Workspace, hop_type: HopType, table: MatchTable, ranks: Hashes, rejections: RejectionCounts
) -> MatchTable:
    """Return `table` in order, with its `group`, `round` and `rival_shortfall` set.

    `ranks` has the hashes by which the operator orders candidates that are otherwise equal.
    """
    index, pattern = workspace.index, hop_type.pattern
    facts, edge_count = index.facts, len(pattern.edges)
    first_subjects, last_facts = facts.subject[table.facts[:, 0]], table.facts[:, edge_count - 1]
    box_counts, styles = np.zeros((2, len(last_facts)), np.int64)
    for paragraphs in table.paragraphs[:, :edge_count].T:
        box_counts += paragraphs >= index.node_count
        styles = 2 * styles + (paragraphs >= index.node_count)
    lacks_occupation = index.lacks_property(first_subjects, OCCUPATION)
    is_rival_only, properties = ~table.is_candidate, facts.property[table.facts[:, :edge_count]]
    table.group = combine_columns(table.block * len(SPLITS) + table.split, *properties.T)
    order = compute_order(is_rival_only, box_counts, lacks_occupation, ranks >> 32)
    fact_uses, answer_uses = np.zeros((2, len(order)), np.int64)
    if (list_edge := pattern.find_described_list()) is None:
        fact_uses[order] = count_earlier_equals(_add_to_hashes(table.group, facts.list_start[last_facts])[order])
        tiers = 32 * fact_uses + 16 * is_rival_only + box_counts
    else:
        tiers = styles << 32 | facts.subject[table.facts[:, list_edge]]
    table.round = mix_hashes(_add_to_hashes(table.group, tiers))
    fame = _compute_fame_keys(index, facts.subject[last_facts], ranks)
    if not hop_type.is_comparison:
        answers = (facts.subject if pattern.edges[-1].is_inverse else facts.name)[last_facts]
        answer_uses[order] = count_earlier_equals(_add_to_hashes(table.round, answers)[order])
        table.round = _add_to_hashes(table.round, answer_uses)
    sizes = count_equals(table.round)
    if list_edge is None:
        min_size = DEFAULT_PARAGRAPH_COUNT // max(len({edge.subject for edge in pattern.edges}), 2) + 1
        table.rival_shortfall = np.maximum(min_size - sizes, 0).astype(np.int8)
        classes = index.nodes.class_set[first_subjects]
        likeness = _order_near_misses(index, pattern, table, fame) if pattern.has_constraint else [classes, fame]
        if not hop_type.is_comparison:
            likeness.insert(0, workspace.load_array(_find_shared_nodes)[facts.subject[last_facts]])
        keys = (tiers, answer_uses, styles, *likeness)
    else:
        # A round has the values of one list. If a context had only one of them, the description could be skipped.
        rejections[Reason.SKIPPABLE_STEP] += int(np.count_nonzero(table.is_candidate & (sizes == 1)))
        table.is_candidate = table.is_candidate & (sizes > 1)
        keys = (answer_uses, sizes, tiers, fame)
    return table.take(order[compute_order(*(column[order] for column in (table.split, table.group >> 44, *keys)))])


def _find_shared_nodes(workspace: Workspace) -> Mask:
    """Find the nodes that are values of several properties. Other hop types may have used their facts."""
    keys, node_count = workspace.index.orders.value_key, workspace.index.node_count
    values = keys[np.diff(keys, prepend=-1) != 0] & 0xFFFFFFFF
    return np.bincount(values[values < node_count], minlength=node_count) > 1


def _add_to_hashes(hashes: Hashes, numbers: Column) -> Hashes:
    return np.asarray(hashes + numbers.astype(np.uint64))


def _compute_fame_keys(index: FactIndex, nodes: Column, ranks: Hashes) -> Column:
    """Return sort keys under which the logarithm of fame rises and falls again, since a round is read as a circle."""
    names = index.nodes.name[nodes]
    levels = np.frexp((index.mentions.name_start[names + 1] - index.mentions.name_start[names]) ** 2)[1]
    return np.asarray(np.where(ranks & 1, levels, 127 - levels))


def _order_near_misses(index: FactIndex, pattern: Pattern, table: MatchTable, fame: Column) -> list[Column]:
    """Return sort keys that keep the order of `fame`, but bring together the rows of like fame that share a clue."""
    facts, edges = index.facts, pattern.edges
    columns = [
        column
        for step in pattern.steps
        # Where lists alone give the answer, their other members are the near misses.
        if step.mode == "constraint" and (len(pattern.steps) > 1 or any(edge.is_inverse for edge in edges))
        for column in step.edge_indexes
        if edges[column].source in pattern.leaves
        for _ in range(VALUE_CLUE_WEIGHT if edges[column].is_inverse else 1)
    ]
    if not columns:
        return [fame]
    choices = np.array(columns)[mix_hashes(facts.subject[table.facts[:, 0]]) % len(columns)]
    clue_facts, is_inverse = table.facts[np.arange(len(choices)), choices], np.array([e.is_inverse for e in edges])
    clues = np.where(is_inverse[choices], facts.clue_name[clue_facts], facts.subject[clue_facts])
    bands = np.minimum(fame, 127 - fame) // FAME_LEVELS_IN_A_BAND
    keys = combine_columns(table.round, choices, clues, bands)
    order = compute_order(keys >> 24)
    leaders = np.empty_like(order)
    leaders[order] = order[find_runs(keys[order])[0]]
    return [fame[leaders], keys >> 44]
