"""The facts that a pattern starts from, and joins of bounded size for a clue that is itself a description.

Every village of a country describes that country, and every event of a year describes that year. So a join from such a
value to its subjects takes a few of them, by hash, and only from those that can give a question.
"""

import numpy as np

from acqad.dataset.keys import mix_hashes
from acqad.generators.columns import (
    Column,
    Mask,
    combine_columns,
    compute_order,
    count_equals,
    expand_ranges,
    find_ranges,
)
from acqad.generators.index.tables import FactFlag, NodeFlag, make_pair_keys
from acqad.generators.job import Workspace
from acqad.generators.mining.edge_rules import has_unclear_name
from acqad.generators.mining.rows import Rows
from acqad.generators.mining.uniqueness import find_identifying_facts
from acqad.generators.rejections import ACCEPTED
from acqad.queries.pattern import Edge, Pattern

MAX_HIDDEN_ENTITIES = 4
"""The entities that one description is a clue to. They are near misses of one another."""
MAX_DESCRIPTIONS = 2
"""The descriptions of one clue."""
MAX_UNFILTERED_FACTS = 20_000
"""A pattern that starts from more facts than this starts only from those that identify their subject."""
MIN_DIVIDED_STRATUM_SIZE = 10_000
MAX_FACTS_OF_RARE_VALUE = 300
MAX_RARE_SHARE = 0.3
"""Where a few values have most facts of a stratum, as a few countries have most citizens, the rest are another."""


def list_class_strata(workspace: Workspace, run: int, divides_by_value: bool) -> list[Column]:
    """Return the facts of one property and class set, which are a run of `orders.by_class`."""
    orders = workspace.index.orders
    facts = orders.by_class[orders.class_start[run] : orders.class_start[run + 1]]
    if divides_by_value and len(facts) >= MIN_DIVIDED_STRATUM_SIZE:
        values = workspace.index.facts.value.take(facts) + 1
        is_rare = np.bincount(values).take(values) <= MAX_FACTS_OF_RARE_VALUE
        if 0 < is_rare.mean() <= MAX_RARE_SHARE:
            return [facts[~is_rare], facts[is_rare]]
    return [facts]


def is_sampled(pattern: Pattern, edge: Edge) -> bool:
    """Return whether the join from the value of `edge` to its subjects belongs to a clue that is a description."""
    if edge.has_variable_predicate or edge.object in pattern.leaves:
        return False
    return pattern.get_step(edge).mode == ("constraint" if edge.is_inverse else "value")


def list_first_facts(workspace: Workspace, pattern: Pattern, edge: Edge, property_number: int) -> Column:
    """Return the facts of the inverse `edge` that the pattern starts from."""
    facts = workspace.index.list_facts(property_number)
    if len(facts) <= MAX_UNFILTERED_FACTS or not (properties := _list_clue_properties(workspace, pattern, edge)):
        return facts
    facts = facts[workspace.load_array(find_identifying_facts, properties)[facts]]
    return np.asarray(facts[np.argsort(mix_hashes(facts))])


def join_sample(workspace: Workspace, pattern: Pattern, edge: Edge, rows: Rows, class_sets: Mask | None) -> Column:
    """Repeat each row for a few facts of `edge` that have its value, and return those facts.

    `class_sets` selects the class sets that the subject may have.
    """
    number = workspace.index.property_numbers[edge.predicate]
    is_year = edge.object in pattern.year_variables
    if edge.is_inverse:
        keys, facts = workspace.compute_once(
            _list_clues, number, is_year, _list_clue_properties(workspace, pattern, edge)
        )
    else:
        allowed = None if class_sets is None else tuple(np.flatnonzero(class_sets).tolist())
        keys, facts = workspace.compute_once(_list_descriptions, number, is_year, allowed)
    row_keys = make_pair_keys(rows.split, (rows.names if is_year else rows.nodes)[edge.object])
    starts, counts = find_ranges(keys, row_keys, row_keys)
    sample_sizes = np.minimum(counts, MAX_HIDDEN_ENTITIES if edge.is_inverse else MAX_DESCRIPTIONS)
    offsets = (mix_hashes(combine_columns(*rows.facts.values()), workspace.salt) >> np.uint64(8)).astype(np.int64)
    owners, positions = expand_ranges(offsets, sample_sizes)
    rows.take(owners)
    return np.asarray(facts[starts[owners] + positions % counts[owners]])


def _list_clue_properties(workspace: Workspace, pattern: Pattern, edge: Edge) -> tuple[int, ...]:
    """Return the property numbers of the step of `edge`, if its clues are attributes of different properties."""
    clues = [pattern.edges[index] for index in pattern.get_step(edge).edge_indexes]
    predicates = {clue.predicate for clue in clues if clue.is_inverse}
    if not 1 < len(predicates) == len(clues):
        return ()
    return tuple(sorted(workspace.index.property_numbers[predicate] for predicate in predicates))


def _make_keys(workspace: Workspace, facts: Column, is_year: bool) -> Column:
    table = workspace.index.facts
    return make_pair_keys(
        workspace.node_splits[table.subject[facts]], (table.clue_name if is_year else table.value)[facts]
    )


def _sort_by_key(keys: Column, facts: Column) -> tuple[Column, Column]:
    order = compute_order(keys - keys.min(initial=0), facts)
    return keys[order], facts[order]


def _list_clues(workspace: Workspace, number: int, is_year: bool, properties: tuple[int, ...]) -> tuple[Column, Column]:
    """Return the facts that may be clues, by split and value."""
    facts = workspace.load_array(_select_clues, number, is_year, properties)
    return _sort_by_key(_make_keys(workspace, facts, is_year), facts)


def _select_clues(workspace: Workspace, number: int, is_year: bool, properties: tuple[int, ...]) -> Column:
    """The facts of a rare value are all kept, so that their rejections are counted."""
    table, facts = workspace.index.facts, workspace.index.list_facts(number)
    if not properties:
        return facts
    is_rare = count_equals((table.clue_name if is_year else table.value)[facts]) <= MAX_HIDDEN_ENTITIES
    return np.asarray(facts[workspace.load_array(find_identifying_facts, properties)[facts] | is_rare])


def _list_descriptions(
    workspace: Workspace, number: int, is_year: bool, class_sets: tuple[int, ...] | None
) -> tuple[Column, Column]:
    """Return the facts that may describe their value, by split and value. Where a lead states some, return those."""
    table, nodes, facts = workspace.index.facts, workspace.index.nodes, workspace.index.list_facts(number)
    subjects = table.subject[facts]
    is_usable = (table.value_code[facts] == ACCEPTED) & (nodes.flags[subjects] & NodeFlag.CLEAR_NAME != 0)
    is_usable &= ~has_unclear_name(workspace, subjects, dates_clue=is_year)
    facts = facts[is_usable if class_sets is None else is_usable & np.isin(nodes.class_set[subjects], class_sets)]
    keys, is_in_lead = _make_keys(workspace, facts, is_year), table.flags[facts] & FactFlag.IN_LEAD != 0
    is_kept = is_in_lead | ~np.isin(keys, keys[is_in_lead])
    return _sort_by_key(keys[is_kept], facts[is_kept])
