"""Whether two paths end in the same value."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from acqad.arabic.mentions import extract_roots, reveals_name
from acqad.arabic.normalize import fold_text
from acqad.arabic.tokens import stem_text
from acqad.dataset.record import NO, YES
from acqad.dataset.rejections import Reason
from acqad.generators.columns import (
    Column,
    Mask,
    combine_columns,
    compute_order,
    count_earlier_equals,
    expand_ranges,
    find_ranges,
    find_runs,
)
from acqad.generators.index.tables import NodeFlag
from acqad.generators.mining.tables import Candidates, MatchTable
from acqad.generators.operators.comparison import Comparison
from acqad.generators.rejections import RejectionCounts
from acqad.generators.rendering.drafts import Draft
from acqad.generators.rendering.solutions import Solution, SolutionReader
from acqad.generators.rendering.steps import Answer, DirectedFact
from acqad.generators.rendering.wording import Choose
from acqad.kg.model import COUNTRY
lazy from acqad.kg.parsing.names import has_arabic

# Places that lie in no country, and share no land. أوراسيا and الشرق الأوسط are not among them.
_CONTINENTS = frozenset(
    map(fold_text, ("أفريقيا", "آسيا", "أوروبا", "أمريكا الشمالية", "أمريكا الجنوبية", "أوقيانوسيا"))
)
_UNEQUAL_PAIRS_PER_EQUAL = 2
"""How many unequal pairs are examined for each equal one, since some of them may overlap."""


class Same(Comparison):
    name = "same"

    def pair_rows(
        self, table: MatchTable, rows: Column, groups: Column, depths: Column, rejections: RejectionCounts
    ) -> Candidates:
        values = self._get_value_keys(table.facts[rows, -1])
        ranks = self.compute_ranks(table.hash_sum[rows])
        firsts, seconds = _pair_neighbours(groups, ranks, depths)
        if self.workspace.settings.is_paper:
            candidates = self._combine_distinct(table, rows[firsts], rows[seconds])
            return candidates.take(self._find_decidable(table, candidates, rejections))
        is_unequal = values[firsts] != values[seconds]
        unequal = self._combine_distinct(table, rows[firsts[is_unequal]], rows[seconds[is_unequal]])
        firsts, seconds = _pair_neighbours(combine_columns(groups, values), ranks, depths)
        equal = self._combine_distinct(table, rows[firsts], rows[seconds])
        # Examining a pair is slow, so no more are kept than the limits can take.
        equal = equal.take(count_earlier_equals(equal.split) < self.limits[equal.split])
        unequal = unequal.take(self._match_counts(table, unequal, equal, _UNEQUAL_PAIRS_PER_EQUAL))
        unequal = unequal.take(self._find_decidable(table, unequal, rejections))
        equal = equal.take(self._match_counts(table, equal, unequal, 1))
        unequal = unequal.take(self._match_counts(table, unequal, equal, 1))
        # Each yes is followed by a no of the same template.
        equal_order, unequal_order = (
            np.argsort(self.compute_templates(table, each.rows[:, 0]), kind="stable") for each in (equal, unequal)
        )
        unequal = unequal.take(unequal_order[np.argsort(equal_order)])
        columns = (
            np.stack((getattr(equal, name), getattr(unequal, name)), axis=1) for name in Candidates.__struct_fields__
        )
        return Candidates(*(column.reshape(-1, *column.shape[2:]) for column in columns))

    def _get_value_keys(self, facts: Column) -> Column:
        return np.where(self.facts.value[facts] >= 0, self.facts.value[facts], -1 - self.facts.name[facts])

    def _combine_distinct(self, table: MatchTable, firsts: Column, seconds: Column) -> Candidates:
        """Leave out the pairs whose paths meet, since those compare a thing with itself."""
        is_distinct = table.facts[firsts, -1] != table.facts[seconds, -1]
        return self.order_candidates(table, self.combine_rows(table, firsts[is_distinct], seconds[is_distinct]))

    def _match_counts(self, table: MatchTable, candidates: Candidates, others: Candidates, ratio: int) -> Mask:
        """Select at most `ratio` candidates of a template for each that `others` has."""
        templates = self.compute_templates(table, candidates.rows[:, 0])
        other_counts = find_ranges(np.sort(self.compute_templates(table, others.rows[:, 0])), templates, templates)[1]
        return np.asarray(count_earlier_equals(templates) < ratio * other_counts)

    def _find_decidable(self, table: MatchTable, candidates: Candidates, rejections: RejectionCounts) -> Mask:
        """Select the pairs whose values are either the same or certainly different."""
        firsts, seconds = (table.facts[candidates.rows[:, side], -1] for side in (0, 1))
        first_values, second_values = self._get_value_keys(firsts), self._get_value_keys(seconds)
        pairs = combine_columns(self.facts.entry[firsts], first_values, second_values)
        distinct_pairs, examples, inverse = np.unique(pairs, return_index=True, return_inverse=True)
        read_link, verdicts = cache(self.workspace.compute_once(SolutionReader).read_link), self._verdicts
        # A verdict depends on the entry and the values alone, so one fact stands for all that have its value.
        facts = np.concatenate((firsts[examples], seconds[examples]))
        keys = combine_columns(self.facts.entry[facts], self._get_value_keys(facts))
        _, positions, numbers = np.unique(keys, return_index=True, return_inverse=True)
        for pair, first, second in zip(
            distinct_pairs.tolist(), *facts[positions][numbers].reshape(2, -1).tolist(), strict=True
        ):
            if pair not in verdicts:
                links = read_link(first), read_link(second)
                verdicts[pair] = links[0].fact.value == links[1].fact.value or self._are_different(*links)
        is_decidable = np.array([verdicts[pair] for pair in distinct_pairs.tolist()], np.bool_)[inverse]
        rejections[Reason.OVERLAPPING_VALUES] += int(np.count_nonzero(~is_decidable))
        return is_decidable

    @cached_property
    def _verdicts(self) -> dict[int, bool]:
        return {}

    @cached_property
    def _get_regions(self) -> Callable[[str], frozenset[int]]:
        return cache(self._find_enclosing_regions)

    def _are_different(self, first: DirectedFact, second: DirectedFact) -> bool:
        """Two names may be of one thing, a state may be another's forerunner, and one place may lie in the other."""
        if _may_name_one_thing(first.fact.text, second.fact.text):
            return False
        if not ((one := first.value) and (other := second.value)):
            return True
        if one.ended or other.ended or one.label in other.aliases or other.label in one.aliases:
            return False
        namer = self.workspace.compute_once(SolutionReader).namer
        are_continents = _CONTINENTS.issuperset((fold_text(one.label), fold_text(other.label)))
        if namer.get_answer_type(first.entry, one) != "location" or are_continents:
            return True
        regions, other_regions = self._get_regions(one.id), self._get_regions(other.id)
        return bool(regions and other_regions) and regions.isdisjoint(other_regions)

    def _find_enclosing_regions(self, entity_id: str) -> frozenset[int]:
        """Return the regions that an entity is or lies in: England and the United Kingdom, for Leeds."""
        index, reached = self.index, [self.index.find_node(entity_id)]
        for node in reached:
            start, count = index.find_by_subject(np.array([node]), index.property_numbers[COUNTRY])
            reached += [
                each for each in self.facts.value[start[0] : start[0] + count[0]].tolist() if each not in reached
            ]
        return frozenset(node for node in reached if index.nodes.flags[node] & NodeFlag.REGION.value)

    def make_draft(self, solutions: Sequence[Solution], variant: int, choose: Choose) -> Draft:
        name, form = self.select_form(solutions, choose)
        first, second = (solution.steps[-1].links[0].fact.value for solution in solutions)
        answer = Answer(YES if first == second else NO, "yes_no")
        return self.draft_comparison(name, form[0], solutions[:: 1 if variant % 2 else -1], answer, choose)


def _pair_neighbours(groups: Column, ranks: Column, depths: Column) -> tuple[Column, Column]:
    """Pair each element with the next ones of its group, in order of rank."""
    order = compute_order(groups, ranks)
    positions = np.arange(len(order))
    firsts, seconds = expand_ranges(
        positions + 1, np.minimum(depths[order], find_runs(groups[order])[1] - positions - 1)
    )
    return order[firsts], order[seconds]


@lru_cache(1 << 16)
def _analyze_name(name: str) -> tuple[frozenset[str], frozenset[str], bool]:
    """Return its stems and its roots, and whether it is in Arabic."""
    return frozenset(stem_text(name)), extract_roots(name), bool(has_arabic(name))


def _may_name_one_thing(name: str, other_name: str) -> bool:
    """As اللغة الإنجليزية and إنجليزية أسترالية may, or اليمين and right."""
    stems, roots, is_arabic = _analyze_name(name)
    other_stems, other_roots, is_other_arabic = _analyze_name(other_name)
    if is_arabic != is_other_arabic or stems <= other_stems or other_stems <= stems:
        return True
    return reveals_name(roots, other_name) or reveals_name(other_roots, name)
