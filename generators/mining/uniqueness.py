"""Proving that one entity meets all the clues to a hidden node, and that each clue is needed.

A clue is compared as the question states it, by its name or its year. So a namesake of a city meets a clue about that
city, and a name that is shared can be a clue.

The search of the corpus for a rival that the graph does not know of is in `rendering.corpus_rivals`.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from acqad.dataset.rejections import Reason
from acqad.generators.columns import (
    Column,
    Mask,
    combine_columns,
    count_earlier_equals,
    expand_ranges,
    find_ranges,
    is_in_sorted,
)
from acqad.generators.index.tables import FactFlag, FactIndex, NodeFlag
from acqad.generators.job import Workspace
from acqad.generators.mining.careers import find_active_people
from acqad.generators.mining.edge_rules import has_unclear_name
from acqad.generators.mining.peers import have_many_peers, list_fact_combinations
from acqad.generators.mining.reserve_teams import map_teams_to_clubs
from acqad.generators.mining.rows import Rows
from acqad.generators.rejections import ACCEPTED
from acqad.generators.rendering.corpus_rivals import has_rival_in_text
from acqad.queries.pattern import ANCHOR, ANSWER, Pattern, PatternStep, YearBound

YEAR_BOUND_MARGIN = 2
MAX_NEAR_MISSES = 16
"""Rows that are kept for each anchor as rivals, although they give no question."""


class _Clue(NamedTuple):
    property: int
    is_attribute: bool
    """True if the hidden node is the subject, and False if it is one of the values of a subject's list."""
    facts: Column
    bound: YearBound | None = None


def check_uniqueness(workspace: Workspace, pattern: Pattern, step: PatternStep, rows: Rows) -> None:
    index, edges = workspace.index, pattern.edges
    for first, second in combinations(step.edge_indexes, 2):
        one, other = edges[first], edges[second]
        if (one.predicate, one.is_inverse) == (other.predicate, other.is_inverse):
            is_symmetric = all(e.source in pattern.leaves and e.source not in pattern.constants for e in (one, other))
            # Two leaves that are interchangeable match in both orders. A filter may choose one of them.
            is_ordered = is_symmetric and pattern.filtered_variables.isdisjoint((one.source, other.source))
            rows.keep((np.less if is_ordered else np.not_equal)(rows.names[one.source], rows.names[other.source]))
    bounds = {i: pattern.year_bounds.get(edges[i].source) for i in step.edge_indexes}
    for edge_index, bound in bounds.items():
        if bound:
            rows.keep(_is_within(index, rows.facts[edge_index], bound))
    clues = [
        _Clue(index.property_numbers[edges[i].predicate], edges[i].is_inverse, rows.facts[i], bound)
        for i, bound in bounds.items()
    ]
    clues.sort(key=lambda clue: clue.property)
    for clue in clues:
        if not clue.is_attribute:
            is_confirmed = workspace.compute_once(_find_confirmed_lists, clue.property)
            rows.demote(~is_confirmed[index.facts.subject[clue.facts]], Reason.INCOMPLETE_LIST)
            if step.target == ANSWER and not workspace.settings.is_paper:
                is_unclear = has_unclear_name(workspace, index.facts.value[clue.facts], dates_clue=False)
                rows.demote(is_unclear, Reason.UNCLEAR_NAME)
    if len(owners := [index.facts.subject[clue.facts] for clue in clues if not clue.is_attribute]) > 1:
        rows.demote(workspace.load_array(find_active_people)[np.stack(owners)].all(axis=0), Reason.INCOMPLETE_LIST)
    rows.demote(_test_candidates(workspace, rows, clues, None)[0] > 1, Reason.NOT_UNIQUE)
    for position, clue in enumerate(clues):
        other_clues, other_property = (
            clues[:position] + clues[position + 1 :],
            clue.property if clue.is_attribute else None,
        )
        match_counts, has_unknown = _test_candidates(workspace, rows, other_clues, other_property)
        rows.demote(has_unknown, Reason.POSSIBLE_RIVAL)
        rows.demote(match_counts < 2, Reason.REDUNDANT_CLUE)
    properties = tuple(clue.property for clue in clues if clue.is_attribute)
    if len(properties) == len(clues):
        rows.demote(have_many_peers(workspace, properties, rows.nodes[step.target]), Reason.POSSIBLE_RIVAL)
    # Of the other rows, only near misses of a candidate are of use.
    anchors = rows.names[ANCHOR]
    is_near_miss = ~rows.is_candidate & is_in_sorted(np.sort(anchors[rows.is_candidate]), anchors)
    is_near_miss[is_near_miss] = count_earlier_equals(anchors[is_near_miss]) < MAX_NEAR_MISSES
    rows.keep(rows.is_candidate | is_near_miss)


def find_identifying_facts(workspace: Workspace, properties: tuple[int, ...]) -> Mask:
    """Return whether each fact is in a set of clues, one of each of the sorted `properties`, that is unique."""
    index, is_identifying = workspace.index, np.zeros(len(workspace.index.facts.key), np.bool_)
    columns = list_fact_combinations(index, properties)
    is_kept = np.logical_and.reduce([index.facts.clue_code[column] == ACCEPTED for column in columns])
    is_kept &= ~have_many_peers(workspace, properties, index.facts.subject[columns[0]])
    clues = [_Clue(number, True, column[is_kept]) for number, column in zip(properties, columns, strict=True)]
    for position in (*range(len(clues)), None):
        if position is None:
            is_kept = _count_matches(workspace, clues, None)[0] == 1
        else:
            other_clues = clues[:position] + clues[position + 1 :]
            match_counts, has_unknown = _count_matches(workspace, other_clues, properties[position])
            is_kept = (match_counts > 1) & ~has_unknown
        clues = [clue._replace(facts=clue.facts[is_kept]) for clue in clues]
    clue_facts = np.column_stack([clue.facts for clue in clues])
    has_rival = has_rival_in_text(index, clue_facts, np.ones(len(clues), np.bool_))
    is_identifying[clue_facts[~has_rival]] = True
    return is_identifying


def _test_candidates(
    workspace: Workspace, rows: Rows, clues: Sequence[_Clue], other_property: int | None
) -> tuple[Column, Mask]:
    """Apply `_count_matches` to the rows that are still candidates."""
    match_counts, has_unknown, selected = (
        np.zeros(len(rows), np.int64),
        np.zeros(len(rows), np.bool_),
        rows.is_candidate,
    )
    if selected.any():
        selected_clues = [clue._replace(facts=clue.facts[selected]) for clue in clues]
        match_counts[selected], has_unknown[selected] = _count_matches(workspace, selected_clues, other_property)
    return match_counts, has_unknown


def _count_matches(workspace: Workspace, clues: Sequence[_Clue], other_property: int | None) -> tuple[Column, Mask]:
    """Count the entities that meet these clues, and say whether `other_property` is unknown for a rival among them."""
    index, row_count = workspace.index, len(clues[0].facts)
    if lists := [clue for clue in clues if not clue.is_attribute]:
        starts = index.facts.list_start[lists[0].facts]
        owners, members = expand_ranges(starts, index.facts.list_size[starts])
        entities = index.facts.value[members]
        for clue in clues:
            is_met = _meets_clue(workspace, entities, clue._replace(facts=clue.facts[owners]))
            owners, entities = owners[is_met], entities[is_met]
        match_counts = np.bincount(owners, minlength=row_count)
        is_unknown = _is_unknown(workspace, entities, other_property)
        if other_property is not None:
            # A list may mean a namesake of the entity that it is linked to, whose attribute is another.
            has_shared_name = index.nodes.flags[entities] & NodeFlag.CLEAR_NAME.value == 0
            is_unknown |= has_shared_name & (entities != index.facts.value[lists[0].facts][owners])
        unknown_counts = np.bincount(owners[is_unknown], minlength=row_count)
    else:
        hashes = workspace.load_array(_hash_attributes, tuple(clue.property for clue in clues))
        keys = combine_columns(*(index.facts.clue_name[clue.facts] for clue in clues))
        starts, match_counts = find_ranges(hashes, keys, keys)
        totals = workspace.load_array(_accumulate_unknown, tuple(clue.property for clue in clues), other_property)
        unknown_counts = totals[starts + match_counts] - totals[starts]
    if other_property is not None:
        # The hidden node itself is no rival, although its own list may be incomplete.
        hidden = index.facts.subject[clues[0].facts] if clues[0].is_attribute else index.facts.value[clues[0].facts]
        unknown_counts = unknown_counts - _is_unknown(workspace, hidden, other_property)
    return match_counts, unknown_counts > 0


def _meets_clue(workspace: Workspace, entities: Column, clue: _Clue) -> Mask:
    index = workspace.index
    subjects = entities if clue.is_attribute else index.facts.subject[clue.facts]
    values = index.facts.clue_name
    expected = values[clue.facts] if clue.is_attribute else index.nodes.name[entities]
    owners, facts = expand_ranges(*index.find_by_subject(subjects, clue.property))
    is_met = np.zeros(len(entities), np.bool_)
    if clue.bound:
        # A date near the bound is a rival too, since sources differ by a year or two.
        is_met[owners[_is_within(index, facts, clue.bound, -YEAR_BOUND_MARGIN)]] = True
    elif clue.is_attribute:
        is_met[owners[values[facts] == expected[owners]]] = True
    else:
        clubs = workspace.load_array(map_teams_to_clubs, clue.property)
        is_met[owners[clubs[values[facts]] == clubs[expected][owners]]] = True
    return is_met


def _is_within(index: FactIndex, date_facts: Column, bound: YearBound, margin: int = YEAR_BOUND_MARGIN) -> Mask:
    """Return whether each date is over `margin` years within `bound`."""
    years = index.facts.number[date_facts]
    return np.asarray((bound.year - years if bound.is_before else years - bound.year) > margin)


def _is_unknown(workspace: Workspace, entities: Column, property_number: int | None) -> Mask:
    """Return whether each entity may have a value of the property that the graph lacks."""
    if property_number is None:
        return np.zeros(len(entities), np.bool_)
    return np.asarray(~workspace.load_array(_find_known_subjects, property_number)[entities])


def _find_confirmed_lists(workspace: Workspace, property_number: int) -> Mask:
    """Return whether each subject's list is of a `complete` property, or has a second witness for every value.

    One source alone often has only some of a player's clubs, and a club that it lacks may be a second answer.
    """
    index, witnesses = workspace.index, FactFlag.COMPLETE_PROPERTY | FactFlag.IN_LEAD | FactFlag.CORROBORATED
    facts, is_confirmed = index.list_facts(property_number), np.ones(index.node_count, np.bool_)
    is_confirmed[index.facts.subject[facts[index.facts.flags[facts] & witnesses.value == 0]]] = False
    return is_confirmed


def _find_known_subjects(workspace: Workspace, property_number: int) -> Mask:
    index = workspace.index
    facts, is_known = index.list_facts(property_number), np.zeros(index.node_count, np.bool_)
    is_known[index.facts.subject[facts]] = index.facts.flags[facts] & FactFlag.INCOMPLETE == 0
    return is_known


def _join_attributes(workspace: Workspace, properties: tuple[int, ...]) -> tuple[Column, Column]:
    """Return the sorted hash of every combination of one value of each property, and its subject."""
    facts, columns = workspace.index.facts, list_fact_combinations(workspace.index, properties)
    hashes = combine_columns(*(facts.clue_name[column] for column in columns))
    order = np.argsort(hashes)
    return hashes[order], facts.subject[columns[0][order]]


def _hash_attributes(workspace: Workspace, properties: tuple[int, ...]) -> Column:
    return workspace.compute_once(_join_attributes, properties)[0]


def _accumulate_unknown(workspace: Workspace, properties: tuple[int, ...], other_property: int | None) -> Column:
    entities = workspace.compute_once(_join_attributes, properties)[1]
    return np.cumulative_sum(_is_unknown(workspace, entities, other_property), dtype=np.int32, include_initial=True)
