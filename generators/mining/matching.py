"""Joining the edges of a pattern. Each rule is applied as soon as the columns that it needs exist."""

import numpy as np

from acqad.dataset.keys import mix_hashes
from acqad.dataset.rejections import Reason
from acqad.generators.anchor_filter import filter_strata
from acqad.generators.columns import Column, Mask, expand_ranges
from acqad.generators.index.tables import FactFlag
from acqad.generators.job import Workspace
from acqad.generators.mining.conditions import filter_by_store, match_class_sets, match_properties
from acqad.generators.mining.edge_rules import check_edge_facts
from acqad.generators.mining.evidence_styles import assign_paragraphs
from acqad.generators.mining.rows import Rows
from acqad.generators.mining.sampling import is_sampled, join_sample, list_class_strata, list_first_facts
from acqad.generators.mining.shortcuts import list_shortcut_checks
from acqad.generators.mining.suitability import check_suitability
from acqad.generators.mining.terms import find_terms
from acqad.generators.mining.uniqueness import check_uniqueness
from acqad.generators.rejections import ACCEPTED, RejectionCounts, RejectionTrace
from acqad.queries.hop_type import HopType
from acqad.queries.pattern import ANCHOR, ANSWER, WHEN

FIRST_BLOCK_SIZE = 512
BLOCK_GROWTH = 4
MAX_BLOCK_SIZE = 32_768
"""A block takes this many facts of each property and class that the pattern may start from."""
MAX_JOIN_ROWS = 2_000_000
"""Where a join would give more rows, each row takes an equal part of its matches."""


class PatternMatcher:
    def __init__(self, workspace: Workspace, hop_type: HopType, anchor: int | None = None) -> None:
        self._workspace, self._index, self._hop_type = workspace, workspace.index, hop_type
        self._pattern = pattern = hop_type.pattern
        self._edges = pattern.edges
        self._modes = {index: step.mode for step in pattern.steps for index in step.edge_indexes}
        self._allowed_properties = [match_properties(workspace, hop_type, edge) for edge in pattern.edges]
        self._allowed_class_sets = match_class_sets(workspace.index, pattern)
        self._join_order = self._plan_joins()
        self._strata = self._list_strata() if anchor is None else [self._list_anchor_facts(anchor)]
        self._strata = filter_strata(workspace, self._edges[self._join_order[0]], self._strata)
        self._block_bounds, size = [0], FIRST_BLOCK_SIZE
        while self._block_bounds[-1] < max(map(len, self._strata), default=0):
            self._block_bounds.append(self._block_bounds[-1] + size)
            size = min(size * BLOCK_GROWTH, MAX_BLOCK_SIZE)

    def count_blocks(self, max_anchors: int | None = None) -> int:
        """Return the number of blocks, or of those that start within `max_anchors`."""
        return sum(max_anchors is None or start < max_anchors for start in self._block_bounds[:-1])

    def _plan_joins(self) -> list[int]:
        """Order the edges so that joins that remove rows come before those that multiply them."""
        edges = self._edges
        order = [next(index for index, edge in enumerate(edges) if edge.source == ANCHOR)]
        while len(order) < len(edges):
            bound = {name for index in order for name in (edges[index].source, edges[index].target)}
            costs = {
                index: (edge.has_variable_predicate, edge.subject not in bound, self._modes[index] == "constraint")
                for index, edge in enumerate(edges)
                if index not in order and not bound.isdisjoint((edge.source, edge.target))
            }
            order.append(min(costs, key=costs.__getitem__))
        return order

    def _list_strata(self) -> list[Column]:
        """Return the facts of the first edge, by property and class, so that a block has some of the rarest."""
        edge, is_allowed = self._edges[self._join_order[0]], self._allowed_properties[self._join_order[0]]
        if edge.is_inverse:
            numbers = np.flatnonzero(is_allowed).tolist()
            return [list_first_facts(self._workspace, self._pattern, edge, number) for number in numbers]
        orders = self._index.orders
        is_selected = is_allowed[orders.class_key >> 16]
        if ANCHOR in self._allowed_class_sets:
            is_selected &= self._allowed_class_sets[ANCHOR][orders.class_key & 0xFFFF]
        runs, leads_on = np.flatnonzero(is_selected).tolist(), edge.target != ANSWER
        return [each for run in runs for each in self._workspace.compute_once(list_class_strata, run, leads_on)]

    def _list_anchor_facts(self, anchor: int) -> Column:
        """Return the facts of the first edge that start from the node `anchor`."""
        index, is_allowed = self._index, self._allowed_properties[self._join_order[0]]
        numbers = np.flatnonzero(is_allowed)
        if self._edges[self._join_order[0]].is_inverse:
            ranges = index.find_by_value(np.full(len(numbers), anchor), numbers)
            return np.asarray(index.orders.by_value[expand_ranges(*ranges)[1]])
        facts = expand_ranges(*index.find_by_subject(np.array([anchor]), None))[1]
        return np.asarray(facts[is_allowed[index.facts.property[facts]]])

    def match_block(self, block: int, open_splits: Mask, rejections: RejectionCounts) -> Rows:
        """Return the matches that start from one block of anchors, in the splits that `open_splits` selects."""
        start, end = self._block_bounds[block : block + 2]
        sizes = np.array([len(stratum) for stratum in self._strata])
        offsets = mix_hashes(sizes, self._workspace.salt) % np.maximum(sizes, 1).astype(np.uint64)
        first_facts = np.concatenate(
            [
                stratum[(np.arange(start, min(end, len(stratum))) + offset) % max(len(stratum), 1)]
                for stratum, offset in zip(self._strata, offsets.tolist(), strict=True)
            ]
        )
        splits = self._workspace.node_splits[self._index.facts.subject[first_facts]]
        first_facts, splits = first_facts[open_splits[splits]], splits[open_splits[splits]]
        is_match, first_codes = self._screen_facts(self._join_order[0], first_facts)
        rows = Rows(int(np.count_nonzero(is_match)), rejections)
        rows.split = splits[is_match]
        pending_checks = list_shortcut_checks(self._workspace, self._hop_type)
        for edge_index in self._join_order:
            joined = self._join_edge(rows, edge_index) if rows.facts else (first_facts[is_match], first_codes[is_match])
            self._bind_edge(rows, edge_index, *joined)
            assign_paragraphs(self._workspace, self._pattern, rows, self._edges[edge_index].subject)
            for step in self._pattern.steps:
                is_newly_bound = edge_index in step.edge_indexes and rows.facts.keys() >= set(step.edge_indexes)
                if is_newly_bound and step.mode == "constraint":
                    check_uniqueness(self._workspace, self._pattern, step, rows)
            pending_checks = [check for check in pending_checks if not check.apply_if_ready(rows)]
            if not rows.is_candidate.any():
                return Rows(0, rejections)
        if not self._workspace.settings.is_paper:
            check_suitability(self._workspace, self._pattern, rows)
        if self._pattern.needs_store:
            filter_by_store(self._workspace, self._hop_type, rows)
        return rows

    def _join_edge(self, rows: Rows, edge_index: int) -> tuple[Column, Column]:
        """Repeat each row for each fact that matches an edge with a bound end. Return those facts and their codes.

        Many rows share that end, so its facts are screened and their rejections counted before the rows are repeated.
        """
        edge = self._edges[edge_index]
        if edge.subject not in rows.nodes and is_sampled(self._pattern, edge):
            facts = join_sample(self._workspace, self._pattern, edge, rows, self._allowed_class_sets.get(edge.subject))
            is_match, codes = self._screen_facts(edge_index, facts)
            rows.keep(is_match)
            return facts[is_match], codes[is_match]
        bound_variable = edge.subject if edge.subject in rows.nodes else edge.object
        rows.keep(rows.nodes[bound_variable] >= 0)
        if edge.is_term:
            return self._join_terms(rows, edge_index)
        nodes, node_indexes = np.unique(rows.nodes[bound_variable], return_inverse=True)
        owners, facts = self._find_facts(edge_index, nodes, is_subject=bound_variable == edge.subject)
        is_match, codes = self._screen_facts(edge_index, facts)
        if not isinstance(rows.rejections, RejectionTrace):
            rows.count_rejections(codes, np.bincount(node_indexes, rows.is_candidate, len(nodes))[owners] * is_match)
            is_match &= codes == ACCEPTED
        fact_counts = np.bincount(owners[is_match], minlength=len(nodes))
        starts, counts = (np.cumsum(fact_counts) - fact_counts)[node_indexes], fact_counts[node_indexes]
        if counts.sum() > MAX_JOIN_ROWS:
            counts = np.minimum(counts, max(MAX_JOIN_ROWS // len(counts), 1))
        row_indexes, positions = expand_ranges(starts, counts)
        rows.take(row_indexes)
        return facts[is_match][positions], codes[is_match][positions]

    def _join_terms(self, rows: Rows, edge_index: int) -> tuple[Column, Column]:
        [number] = np.flatnonzero(self._allowed_properties[edge_index]).tolist()
        starts, counts = self._index.find_by_subject(rows.nodes[self._edges[edge_index].subject], number)
        dates = next(rows.facts[i] for i, each in enumerate(self._edges) if each.target == WHEN)
        rows.facts[edge_index] = find_terms(self._workspace, dates, starts, counts)
        rows.keep(counts > 0)
        rows.reject(rows.facts[edge_index] < 0, Reason.UNCERTAIN_TERM)
        is_match, codes = self._screen_facts(edge_index, rows.facts[edge_index])
        rows.keep(is_match)
        return rows.facts[edge_index], codes[is_match]

    def _find_facts(self, edge_index: int, nodes: Column, *, is_subject: bool) -> tuple[Column, Column]:
        """Return the facts of an edge's properties that have one of `nodes` at one end, each with its node's index."""
        index, is_allowed = self._index, self._allowed_properties[edge_index]
        numbers = np.flatnonzero(is_allowed)
        if is_subject:
            owners, facts = expand_ranges(*index.find_by_subject(nodes, numbers.item() if len(numbers) == 1 else None))
            is_kept = is_allowed[index.facts.property[facts]]
            return owners[is_kept], facts[is_kept]
        ranges = index.find_by_value(np.repeat(nodes, len(numbers)), np.tile(numbers, len(nodes)))
        owners, positions = expand_ranges(*ranges)
        return owners // max(len(numbers), 1), index.orders.by_value[positions]

    def _screen_facts(self, edge_index: int, edge_facts: Column) -> tuple[Mask, Column]:
        """Return whether each fact matches the edge and its conditions, and the code of its rejection."""
        facts, edge, mode = self._index.facts, self._edges[edge_index], self._modes[edge_index]
        is_match = np.ones(len(edge_facts), np.bool_)
        if mode in ("value", "list"):
            is_match &= facts.list_start[edge_facts] == edge_facts
        for variable, column in ((edge.subject, facts.subject), (edge.object, facts.value)):
            if variable in self._allowed_class_sets:
                nodes = column[edge_facts]
                is_match &= (nodes >= 0) & self._allowed_class_sets[variable][self._index.nodes.class_set[nodes]]
        codes = check_edge_facts(self._workspace, self._pattern, edge, mode, edge_facts)
        if edge.object in self._pattern.constants:
            # A fact with another value serves only as a rival, so its rejection is not counted.
            is_match &= (codes == ACCEPTED) | (facts.value[edge_facts] == self._find_constant(edge.object))
        return is_match, codes

    def _find_constant(self, variable: str) -> int:
        return self._index.find_node(self._pattern.constants[variable])

    def _bind_edge(self, rows: Rows, edge_index: int, edge_facts: Column, codes: Column) -> None:
        facts, edge = self._index.facts, self._edges[edge_index]
        rows.facts[edge_index] = edge_facts
        rows.reject_by_code(codes)
        if edge.has_variable_predicate:
            properties = facts.property[rows.facts[edge_index]]
            rows.keep(rows.properties.setdefault(edge.predicate, properties) == properties)
        edge_facts = rows.facts[edge_index]
        if edge.subject not in rows.nodes:
            rows.nodes[edge.subject] = facts.subject[edge_facts]
            rows.names[edge.subject] = self._index.nodes.name[rows.nodes[edge.subject]]
        if edge.object not in rows.nodes:
            is_clue = self._modes[edge_index] == "constraint" or edge.object in self._pattern.year_variables
            names = facts.clue_name if is_clue else facts.name
            rows.nodes[edge.object], rows.names[edge.object] = facts.value[edge_facts], names[edge_facts]
        if edge.object in self._pattern.constants:
            rows.is_candidate &= rows.nodes[edge.object] == self._find_constant(edge.object)
        self._check_split(rows, edge_index)

    def _check_split(self, rows: Rows, edge_index: int) -> None:
        facts, splits, edge_facts = self._index.facts, self._workspace.node_splits, rows.facts[edge_index]
        is_foreign = (splits[facts.subject[edge_facts]] != rows.split) | (splits[facts.owner[edge_facts]] != rows.split)
        if self._modes[edge_index] in ("list", "constraint") and not self._edges[edge_index].is_inverse:
            is_whole = facts.flags[edge_facts] & FactFlag.COMPLETE_PROPERTY != 0
            owners, members = expand_ranges(facts.list_start[edge_facts], facts.list_size[edge_facts] * is_whole)
            is_foreign[owners[splits[facts.owner[members]] != rows.split[owners]]] = True
        rows.reject(is_foreign, Reason.SEVERAL_SPLITS)
