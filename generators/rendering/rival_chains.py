"""The default distractors: other complete paths of a question's own pattern, which end in other answers.

Gold and rivals must be exchangeable. So a context is a window of like rows of the match table, and no chain reveals of
another what none may reveal of gold. The rows of one window are each other's rivals, so all are in equally many
contexts. Where such rows run out, the rules are relaxed in turn. All the questions of a task are filled together; no
question's result depends on another's.
"""

from itertools import product

import numpy as np

from acqad.dataset.keys import Hashes, mix_hashes
from acqad.generators.columns import Column, Mask
from acqad.generators.index.tables import FactFlag, NodeFlag
from acqad.generators.job import Workspace
from acqad.generators.mining.tables import RivalTable
from acqad.generators.rendering.conflicts import ConflictFinder
from acqad.generators.rendering.distractor_lists import DistractorLists
from acqad.queries.hop_type import HopType

SPARE_CHAINS = 2
"""A question first tries this many chains more than it needs."""
WINDOW_SIZE = 24
"""The most chains of one context that are checked against one another."""
ATTEMPTS_PER_DISTRACTOR = 3
"""With a minimum of WINDOW_SIZE, the chains that a question tries from each further source."""
MAX_UNBORROWED_DISTRACTORS = 50
"""Dev and test of a small graph have too few paragraphs of their own for a longer context."""


class RivalChains:
    def __init__(
        self, workspace: Workspace, hop_type: HopType, table: RivalTable, rows: Column, excluded: frozenset[int]
    ) -> None:
        """`rows` has each question's operands in `table`. No distractor is one of the `excluded` paragraphs."""
        self._workspace, self._index, self._table, self._excluded = workspace, workspace.index, table, excluded
        self._rows, self._is_comparison = rows[:, rows[0] >= 0], hop_type.is_comparison
        self._last_edge = len(hop_type.pattern.edges) - 1
        self._operands = table.take(self._rows)
        self._gold_chains = self._operands.paragraphs
        self.gold = _remove_repeats(self._gold_chains.reshape(len(rows), -1))
        """Each question's gold paragraphs, padded with -1 like all the matrices here."""
        self._finder = ConflictFinder(workspace.index, hop_type, table.facts.shape[1])
        self._gold_secrets = self._finder.list_secrets(self._operands.facts)
        self._asked_facts = self._operands.facts[:, 0, self._last_edge]
        self._properties = self._index.facts.property[self._asked_facts]

    def select(self, counts: Column, seeds: Hashes, withheld: Column | None = None) -> tuple[Column, Column]:
        """Return `counts` paragraphs for each question, and the code of its rejection or ACCEPTED.

        `withheld` has the gold paragraph that each question's twin lacks, or -1. The last distractor is then the same
        part of a rival chain. Only the twin shows it, so both contexts have one chain that is broken at that link.
        """
        self._lists, self._withheld = DistractorLists(self._index, counts, self._excluded), withheld
        self._spares, self._draws = np.full(len(counts), -1), (mix_hashes(seeds) >> 8).astype(np.int64)
        chain_counts = counts * self._rows.shape[1] // np.count_nonzero(self.gold >= 0, axis=1)
        positions = self._draws if self._is_comparison else self._rows[:, 0] - self._operands.round_bounds[:, 0, 0]
        self._preceding_counts = positions % (np.minimum(chain_counts, WINDOW_SIZE) + 1)
        limits = np.maximum(ATTEMPTS_PER_DISTRACTOR * counts, WINDOW_SIZE)
        if self._is_comparison:
            self._add_window(chain_counts + SPARE_CHAINS, is_strict=False)
        else:
            self._add_window(np.minimum(chain_counts + SPARE_CHAINS, WINDOW_SIZE), is_strict=True)
            self._add_window(np.full(len(counts), WINDOW_SIZE), is_strict=True)
        self._add_window(limits, is_strict=False)
        # A comparison names its entities, so their class makes a distractor plausible, and links do not.
        if not self._is_comparison:
            self._add_block_rows(limits)
        for with_class, with_property in product((True, False), repeat=2):
            self._add_single_paragraphs(limits, with_class=with_class, with_property=with_property)
        self._lists.allows_repeated_entities = True
        self._add_single_paragraphs(limits, with_class=False, with_property=False)
        distractors = self._lists.paragraphs
        questions, columns = np.nonzero((distractors == self._spares[:, np.newaxis]) & (distractors >= 0))
        distractors[questions, columns] = distractors[questions, counts[questions] - 1]
        distractors[questions, counts[questions] - 1] = self._spares[questions]
        return distractors, self._lists.compute_codes()

    def _add_window(self, limits: Column, *, is_strict: bool) -> None:
        """Offer the rows of each operand's round, which is circular, then a few rows before it, then its group."""
        if not len(questions := np.flatnonzero(self._lists.free_counts)):
            return
        attempts, operand_count = np.arange(limits[questions].max()), self._rows.shape[1]
        operands, steps, rows = attempts % operand_count, attempts // operand_count, self._rows[questions]
        table = self._table.take(rows)
        columns = (rows, *table.round_bounds.transpose(2, 0, 1), *table.group_bounds.transpose(2, 0, 1))
        rows, starts, ends, group_starts, group_ends = (
            each if operand_count == 1 else each.take(operands, axis=1) for each in columns
        )
        offsets, sizes = steps - self._preceding_counts[questions, np.newaxis] // operand_count, ends - starts
        # A round that is smaller than the window is taken whole.
        offsets = np.where(offsets - steps < 1 - sizes, steps, offsets)
        neighbours = starts + (rows - starts + offsets + (offsets >= 0)) % sizes
        excess, earlier_counts = steps - sizes + 1, np.minimum(starts - group_starts, WINDOW_SIZE // 2)
        # Always starting from the first row of the group would make that frequent, and so known to be a distractor.
        further = self._draws[questions, np.newaxis] % np.maximum(starts - group_starts, 1) + excess - earlier_counts
        other_counts = group_ends - group_starts - sizes
        further = group_starts + further % np.maximum(other_counts, 1)
        outsiders = np.where(excess < earlier_counts, starts - 1 - excess, further)
        rivals = np.where(excess < 0, neighbours, outsiders + sizes * (outsiders >= starts))
        is_offered = (excess < earlier_counts + other_counts) & (attempts < limits[questions, np.newaxis])
        self._add_rows(questions, np.where(is_offered, rivals, -1), is_strict=is_strict)

    def _add_block_rows(self, limits: Column) -> None:
        """Offer the chains of other properties."""
        if len(questions := np.flatnonzero(self._lists.free_counts)):
            starts, ends = self._operands.block_bounds[questions, 0].T
            positions = self._list_rotation(questions, ends - starts, limits)
            self._add_rows(questions, np.where(positions >= 0, starts[:, np.newaxis] + positions, -1), is_strict=False)

    def _list_rotation(self, questions: Column, sizes: Column, limits: Column) -> Column:
        """Return consecutive positions in circular ranges of these `sizes`, from a random one."""
        attempts, sizes = np.arange(limits[questions].max()), sizes[:, np.newaxis]
        positions = (self._draws[questions, np.newaxis] + attempts) % sizes
        return np.where(attempts < np.minimum(limits[questions, np.newaxis], sizes), positions, -1)

    def _add_rows(self, questions: Column, rows: Column, *, is_strict: bool) -> None:
        """Offer these rows in order. With `is_strict`, they must not conflict with one another either."""
        finder, gold = self._finder, self._gold_chains[questions, :1]
        rows = rows[:, : max(np.flatnonzero((rows >= 0).any(axis=0)), default=0) + 1]
        table = self._table.take(rows)
        chains, last_facts = (
            np.where(rows[:, :, np.newaxis] >= 0, table.paragraphs, -1),
            table.facts[:, :, self._last_edge],
        )
        is_shared = (chains == gold) & finder.is_clue_list
        if is_strict:
            with_gold = np.hstack((self._rows[questions], rows))
            is_allowed = finder.select_compatible_chains(
                np.hstack((self._operands.facts[questions], table.facts)), np.hstack((gold, chains)), with_gold >= 0
            )[:, 1:]
            chains[is_shared] = -1
        else:
            chains[is_shared] = -1
            values = finder.get_answer_names(last_facts)
            is_allowed = ~finder.find_revealing_chains(chains, values, self._gold_secrets[questions])
        chains[~is_allowed] = -1
        gives_value = self._index.facts.property.take(last_facts) == self._properties[questions, np.newaxis]
        is_taken = self._lists.add_chains(questions, chains, gives_value, finder.is_clue_list)
        if self._withheld is not None:
            self._find_spares(questions, chains, is_taken, self._withheld[questions])

    def _find_spares(self, questions: Column, chains: Column, is_taken: Mask, withheld: Column) -> None:
        """Find the counterpart of the `withheld` paragraph in the first chain that was added whole."""
        gold, numbers = self._gold_chains[questions], np.arange(len(questions))
        columns = (gold.reshape(len(gold), -1) == withheld[:, np.newaxis]).argmax(axis=1) % gold.shape[2]
        gold_sizes = np.count_nonzero(self.gold[questions] >= 0, axis=1) // gold.shape[1]
        is_whole = (is_taken.sum(axis=2) >= gold_sizes[:, np.newaxis]) & is_taken[numbers, :, columns]
        is_found = is_whole.any(axis=1) & (withheld >= 0) & (self._spares[questions] < 0)
        self._spares[questions[is_found]] = chains[numbers, is_whole.argmax(axis=1), columns][is_found]

    def _add_single_paragraphs(self, limits: Column, *, with_class: bool, with_property: bool) -> None:
        """Try paragraphs that may have to be of the asked entity's class, and to state the asked property.

        Only a long context may borrow those of train.
        """
        lists, workspace = self._lists, self._workspace
        if not lists.free_counts.any():
            return
        subjects = self._index.facts.subject[self._asked_facts]
        splits, class_sets = workspace.node_splits[subjects], self._index.nodes.class_set[subjects]
        prefers_leads = self._gold_chains[:, 0, self._last_edge] < self._index.node_count
        for is_borrowed, is_other_style in product((False, True), repeat=2):
            is_open = (lists.free_counts > 0) & ((with_class or with_property) | (lists.missing_values == 0))
            # A lead need not give the value in the form that a box does.
            is_open &= prefers_leads | (not (with_property and is_other_style))
            if is_borrowed:
                is_open &= (splits > 0) & (limits > ATTEMPTS_PER_DISTRACTOR * MAX_UNBORROWED_DISTRACTORS)
            if not len(questions := np.flatnonzero(is_open)):
                continue
            paragraphs, values = np.full((2, len(questions), limits[questions].max()), -1)
            properties = self._properties.astype(np.int64) if with_property else np.full(len(splits), -1)
            classes = class_sets if with_class else np.full(len(splits), -1)
            keys = np.column_stack((properties, classes, splits * (not is_borrowed), prefers_leads ^ is_other_style))
            keys = keys[questions]
            for key in set(map(tuple, keys.tolist())):
                source, source_values = workspace.compute_once(_list_paragraphs, *key)
                if len(source):
                    members = np.flatnonzero((keys == key).all(axis=1))
                    positions = self._list_rotation(questions[members], np.full(len(members), len(source)), limits)
                    paragraphs[members, : positions.shape[1]] = np.where(positions >= 0, source[positions], -1)
                    values[members, : positions.shape[1]] = source_values[positions]
            chains = paragraphs[:, :, np.newaxis]
            chains[self._finder.find_revealing_chains(chains, values, self._gold_secrets[questions])] = -1
            lists.add_chains(questions, chains, values >= 0, np.zeros(1, np.bool_))


def _remove_repeats(matrix: Column) -> Column:
    """Return a copy with -1 in place of each element that occurs again later in its row."""
    result = matrix.copy()
    for column in range(matrix.shape[1] - 1):
        result[(matrix[:, column + 1 :] == matrix[:, column, np.newaxis]).any(axis=1), column] = -1
    return result


def _find_eligible_nodes(workspace: Workspace, split: int, is_lead: int) -> Mask:
    required = int(NodeFlag.CLEAR_NAME | (NodeFlag.NAMED_IN_LEAD if is_lead else 0))
    return np.asarray((workspace.node_splits == split) & (workspace.index.nodes.flags & required == required))


def _list_first_values(workspace: Workspace, property_number: int) -> Column:
    facts = np.sort(workspace.index.list_facts(property_number))
    return np.asarray(facts[workspace.index.facts.list_start.take(facts) == facts])


def _list_paragraphs(
    workspace: Workspace, property_number: int, class_set: int, split: int, is_lead: int
) -> tuple[Column, Column]:
    """Return the leads or boxes of a split and class set that state a property, and its values' names. -1 is any."""
    index, facts = workspace.index, workspace.index.facts
    is_eligible = workspace.compute_once(_find_eligible_nodes, split, is_lead)
    if class_set >= 0:
        is_eligible = is_eligible & (index.nodes.class_set == class_set)
    if property_number < 0:
        nodes = np.flatnonzero(is_eligible)
        nodes = nodes if is_lead else nodes[index.find_by_subject(nodes, None)[1] > 0]
        return nodes + (0 if is_lead else index.node_count), np.full(len(nodes), -1)
    holders = workspace.compute_once(_list_first_values, property_number)
    holders = holders[is_eligible.take(facts.subject.take(holders))]
    if is_lead:
        holders = holders[facts.flags[holders] & FactFlag.IN_LEAD != 0]
        return facts.subject[holders], facts.name[holders]
    uses_box = (facts.flags[holders] & FactFlag.COMPLETE_PROPERTY != 0) | (property_number >= index.property_count)
    return np.where(uses_box, facts.box[holders], facts.subject[holders] + index.node_count), facts.name[holders]
