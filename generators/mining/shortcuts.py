"""Guarantee 3, for paragraphs: none lets a reader skip a step."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from acqad.dataset.rejections import Reason
from acqad.generators.columns import Mask, expand_ranges
from acqad.generators.index.tables import FactIndex, NodeFlag
from acqad.generators.job import Workspace
from acqad.generators.mining.rows import Rows
from acqad.queries.hop_type import HopType
from acqad.queries.pattern import WHEN, Pattern, PatternStep


class ShortcutCheck(NamedTuple):
    reason: Reason
    find_faults: Callable[[Rows], Mask]
    edge_indexes: Iterable[int]
    """The edges whose paragraphs it reads."""
    variables: Iterable[str]

    def apply_if_ready(self, rows: Rows) -> bool:
        is_ready = all(i in rows.paragraphs for i in self.edge_indexes) and all(v in rows.names for v in self.variables)
        if is_ready:
            rows.reject(self.find_faults(rows), self.reason)
        return is_ready


def list_shortcut_checks(workspace: Workspace, hop_type: HopType) -> list[ShortcutCheck]:
    pattern = hop_type.pattern
    # The last step of a superlative starts from every member of a list, so it is no link of one chain.
    steps = pattern.steps[:-1] if hop_type.header.kind == "superlative" else pattern.steps
    if len(pattern.edges) == 1:
        return []
    variables = [*pattern.leaves, *(step.target for step in steps if step.mode != "list" and step.target != WHEN)]
    checks = [
        ShortcutCheck(Reason.CYCLE, partial(_have_same_name, *pair), (), pair) for pair in combinations(variables, 2)
    ]
    for step in steps:
        later_steps = list(_iterate_later_steps(pattern, steps, step))
        for edge_index in step.edge_indexes:
            for later in later_steps:
                find_faults = partial(_mentions_later_node, workspace.index, edge_index, later)
                checks.append(ShortcutCheck(Reason.SKIPPABLE_STEP, find_faults, [edge_index], [later.target]))
        sources = [pattern.edges[index].source for index in step.edge_indexes]
        if step.target == WHEN:
            continue
        if step.mode in ("subject", "constraint") or sources[0] in pattern.leaves:
            for edge_index in (index for each in (step, *later_steps) for index in each.edge_indexes):
                find_faults = partial(_mentions_all_sources, workspace.index, edge_index, step, sources)
                checks.append(
                    ShortcutCheck(Reason.SINGLE_PARAGRAPH, find_faults, [edge_index, *step.edge_indexes], sources)
                )
        elif step.mode == "value" and not workspace.settings.is_paper:
            for edge_index in (index for each in later_steps for index in each.edge_indexes):
                find_faults = partial(_mentions_hidden_source, workspace.index, edge_index, step, sources)
                checks.append(
                    ShortcutCheck(Reason.SKIPPABLE_STEP, find_faults, [edge_index, *step.edge_indexes], sources)
                )
    checks.append(ShortcutCheck(Reason.SINGLE_PARAGRAPH, _has_one_paragraph, range(len(pattern.edges)), ()))
    return checks


def _iterate_later_steps(pattern: Pattern, steps: tuple[PatternStep, ...], step: PatternStep) -> Iterator[PatternStep]:
    """Yield the steps that depend on `step`."""
    node = step.target
    for later in steps:
        uses_date = node == WHEN and later.mode == "term"
        if uses_date or any(pattern.edges[index].source == node for index in later.edge_indexes):
            node = later.target
            yield later


def _have_same_name(first: str, second: str, rows: Rows) -> Mask:
    return np.asarray(rows.names[first] == rows.names[second])


def _mentions_later_node(index: FactIndex, edge_index: int, later: PatternStep, rows: Rows) -> Mask:
    paragraphs = rows.paragraphs[edge_index]
    if later.mode == "list":
        lists = rows.facts[later.edge_indexes[0]]
        owners, members = expand_ranges(lists, index.facts.list_size[lists])
        is_mentioned = np.ones(len(rows), np.bool_)
        is_mentioned[owners[~index.has_mention(paragraphs[owners], index.facts.name[members])]] = False
    else:
        is_mentioned = index.has_mention(paragraphs, rows.names[later.target])
    # Several facts from one paragraph are one hop.
    for later_index in later.edge_indexes:
        if later_index in rows.paragraphs:
            is_mentioned &= rows.paragraphs[later_index] != paragraphs
    return is_mentioned


def _mentions_all_sources(index: FactIndex, edge_index: int, step: PatternStep, sources: list[str], rows: Rows) -> Mask:
    """Find the rows where a paragraph has all that `step` starts from, and makes a paragraph of `step` needless."""
    paragraphs = rows.paragraphs[edge_index]
    is_fault = np.logical_or.reduce([rows.paragraphs[each] != paragraphs for each in step.edge_indexes])
    for source in sources:
        is_fault[is_fault] = index.has_mention(paragraphs[is_fault], rows.names[source][is_fault])
    return np.asarray(is_fault)


def _mentions_hidden_source(
    index: FactIndex, edge_index: int, step: PatternStep, sources: list[str], rows: Rows
) -> Mask:
    """As `_mentions_all_sources`. A capital's infobox is exempt: it gives the country, but not what it is to it."""
    is_region = index.nodes.flags[rows.nodes[sources[0]]] & NodeFlag.REGION != 0
    is_exempt = is_region & (rows.paragraphs[edge_index] >= index.node_count)
    return np.asarray(_mentions_all_sources(index, edge_index, step, sources, rows) & ~is_exempt)


def _has_one_paragraph(rows: Rows) -> Mask:
    return np.asarray(np.logical_and.reduce([column == rows.paragraphs[0] for column in rows.paragraphs.values()]))
