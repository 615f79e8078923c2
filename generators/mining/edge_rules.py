"""The rules that a fact must meet to serve as an edge of a pattern, whatever the other edges are."""

from typing import NamedTuple

import numpy as np

from acqad.dataset.rejections import Reason
from acqad.generators.columns import Column, Mask
from acqad.generators.index.tables import FactFlag, FactTable, NodeFlag
from acqad.generators.job import Workspace
from acqad.generators.mining.implausible_facts import compute_implausibility_codes
from acqad.generators.mining.small_places import find_doubtful_places
from acqad.generators.rejections import ACCEPTED, encode_reason
from acqad.queries.pattern import ANSWER, Edge, Pattern, StepMode


class _EdgeRole(NamedTuple):
    """All that the rules depend on, apart from the fact."""

    mode: StepMode
    is_inverse: bool
    starts_from_leaf: bool
    finds_hidden_value: bool
    dates_clue: bool
    needs_introduction: bool
    is_paper: bool


def check_edge_facts(workspace: Workspace, pattern: Pattern, edge: Edge, mode: StepMode, edge_facts: Column) -> Column:
    """Return, for each fact, the code of the first rule that it breaks, or ACCEPTED."""
    role = _EdgeRole(
        mode,
        edge.is_inverse,
        starts_from_leaf=edge.source in pattern.leaves,
        finds_hidden_value=edge.target != ANSWER and not edge.is_inverse and mode != "list",
        dates_clue=mode == "value" and edge.target in pattern.year_variables,
        needs_introduction=mode == "constraint" and needs_introduction(workspace, pattern, edge),
        is_paper=workspace.settings.is_paper,
    )
    return workspace.look_up_facts(_compute_codes, edge_facts, role)


def _compute_codes(workspace: Workspace, edge_facts: Column, role: _EdgeRole) -> Column:
    facts, nodes = workspace.index.facts, workspace.index.nodes
    codes = _get_indexed_codes(facts, role, edge_facts)

    def reject(mask: Mask, reason: Reason) -> None:
        codes[mask & (codes == ACCEPTED)] = encode_reason(reason)

    def has_shared_name(some: Column) -> Mask:
        return np.asarray((some >= 0) & (nodes.flags[some] & NodeFlag.CLEAR_NAME.value == 0))

    reject(workspace.needs_year[facts.entry[edge_facts]] & (facts.year[edge_facts] == 0), Reason.UNDATED)
    if not role.is_paper:
        further_codes = workspace.load_array(compute_implausibility_codes)[edge_facts]
        is_applicable = (further_codes != encode_reason(Reason.SEVERAL_ANSWERS)) | (role.mode == "value")
        np.copyto(codes, further_codes, where=is_applicable & (codes == ACCEPTED))
        is_doubtful = workspace.load_array(find_doubtful_places)
        reject(is_doubtful[facts.subject[edge_facts]] | is_doubtful[facts.value[edge_facts]], Reason.SHARED_NAME)
    sources = (facts.value if role.is_inverse else facts.subject)[edge_facts]
    # A name that the question states must be clear. A hidden entity may be the primary topic of a shared name.
    if role.starts_from_leaf and not (role.is_inverse and role.mode == "constraint"):
        reject(has_shared_name(sources), Reason.SHARED_NAME)
        if not (role.is_inverse or role.is_paper):
            reject(nodes.class_set[sources] == 0, Reason.UNKNOWN_CLASS)
    if role.finds_hidden_value:
        # A source may have linked the wrong namesake. That is unlikely where both ends are in one country.
        targets, homes = facts.value[edge_facts], nodes.home[sources]
        reject(has_shared_name(targets) & ((homes < 0) | (homes != nodes.home[targets])), Reason.SHARED_NAME)
    if role.starts_from_leaf and not role.is_paper:
        reject(has_unclear_name(workspace, sources, dates_clue=role.dates_clue), Reason.UNCLEAR_NAME)
    if role.needs_introduction:
        reject(nodes.flags[facts.subject[edge_facts]] & NodeFlag.LACKS_INTRODUCTION.value != 0, Reason.NO_WORDING)
    return codes


def has_unclear_name(workspace: Workspace, nodes: Column, *, dates_clue: bool) -> Mask:
    """Where a person only dates a clue, nothing but the name says who that is."""
    flags = NodeFlag.UNIDENTIFIED | (NodeFlag.INDISTINCT if dates_clue else 0)
    return np.asarray((nodes >= 0) & (workspace.index.nodes.flags[nodes] & int(flags) != 0))


def needs_introduction(workspace: Workspace, pattern: Pattern, edge: Edge) -> bool:
    """Return whether no clue in the step of `edge` gives a noun for the entity that they describe."""
    clues = [pattern.edges[index] for index in pattern.get_step(edge).edge_indexes]
    entries = (entry for clue in clues for entry in workspace.lexicon.by_id[clue.predicate])
    return all(clue.is_inverse for clue in clues) and not any(entry.subject_noun for entry in entries)


def _get_indexed_codes(facts: FactTable, role: _EdgeRole, edge_facts: Column) -> Column:
    if role.mode != "constraint":
        return {"list": facts.list_code, "subject": facts.subject_code}.get(role.mode, facts.value_code)[edge_facts]
    if role.is_inverse:
        return facts.clue_code[edge_facts]
    # The hidden node is one of a list's values, so an unknown value might be a rival.
    flags, codes = facts.flags[edge_facts], facts.clue_code[edge_facts]
    codes[(codes == ACCEPTED) & (flags & FactFlag.INCOMPLETE.value != 0)] = encode_reason(Reason.INCOMPLETE_LIST)
    return np.where(flags & FactFlag.COMPLETE_PROPERTY.value, facts.list_code[edge_facts], codes)
