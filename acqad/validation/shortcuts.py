"""Shortcut metrics, and the aggregate faults of guarantees 4 and 5."""

import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct

from acqad.arabic.normalize import strip_title_suffix
from acqad.dataset.record import NO, NO_ANSWER, YES, Question
from acqad.validation.blind_links import LinkCounter
from acqad.validation.paragraphs import QuestionContext, find_closest_paragraph
from acqad.validation.result import ShortcutScores, TemplatePrior
from acqad.validation.support import is_span

_MAX_STYLE_GAIN = 0.1
_MAX_POSITION_GAIN = 0.02
_MIN_TRIAL_COUNT = 50
_MAX_PAIR_COUNT = 1_000_000
_MIN_SAMPLE_SIZE = 500
"""If the contexts hold over _MAX_PAIR_COUNT pairs of paragraphs, text measures use a sample of this size or more."""
_Z_THRESHOLD = 4.5
"""A two-sided p-value of 1 in 150,000, so that thousands of templates give no false positive."""


class _Proportion(Struct, gc=False):
    hit_count: int = 0
    trial_count: int = 0

    def add(self, hit_count: int, trial_count: int = 1) -> None:
        self.hit_count += hit_count
        self.trial_count += trial_count

    def merge(self, other: _Proportion) -> None:
        self.add(other.hit_count, other.trial_count)

    @property
    def value(self) -> float | None:
        return round(self.hit_count / self.trial_count, 4) if self.trial_count else None

    def compute_gain(self, base: _Proportion, min_trial_count: int = 1) -> float | None:
        return (
            round(self.hit_count / self.trial_count - base.hit_count / base.trial_count, 4)
            if self.trial_count >= min_trial_count
            else None
        )

    def deviates_from(self, expected: float, tolerance: float) -> bool:
        """Whether the proportion differs from `expected` by over `tolerance` and over _Z_THRESHOLD deviations."""
        deviation = abs(self.hit_count - expected * self.trial_count)
        sampling_bound = _Z_THRESHOLD * math.sqrt(self.trial_count * expected * (1 - expected))
        return self.trial_count >= _MIN_TRIAL_COUNT and deviation > max(tolerance * self.trial_count, sampling_bound)


type _QuestionShape = tuple[bool, int, int, int, int, int]
"""Whether a question is multi-hop, and its numbers of steps, paragraphs, gold ones, infoboxes and gold infoboxes."""


class _ShapeShares:
    def __init__(self, shapes: Counter[_QuestionShape]) -> None:
        self.gold, self.infobox, self.prose = _Proportion(), _Proportion(), _Proportion()
        self.multi_hop, self.three_steps = _Proportion(), _Proportion()
        for (has_hops, step_count, size, gold_count, infobox_count, gold_infobox_count), count in shapes.items():
            self.multi_hop.add(count * has_hops, count)
            if step_count:
                self.three_steps.add(count * (step_count >= 3), count)
            self.gold.add(count * gold_count, count * size)
            self.infobox.add(count * gold_infobox_count, count * infobox_count)
            self.prose.add(count * (gold_count - gold_infobox_count), count * (size - infobox_count))


class ShortcutCounter:
    """Running counts over the answerable questions."""

    def __init__(self, question_count: int | None, *, has_twins: bool = False) -> None:
        """`question_count` is the size of the dataset. If it is None, no measure is sampled."""
        self._question_count = question_count or 0
        self.links = LinkCounter(has_twins=has_twins)
        self._yes, self._first_named, self._overlap, self._rivals = (
            _Proportion(),
            _Proportion(),
            _Proportion(),
            _Proportion(),
        )
        self._shapes: Counter[_QuestionShape] = Counter()
        self._gold_positions: Counter[tuple[int, ...]] = Counter()
        """Keyed by the number of paragraphs, followed by the position of each gold one."""
        self._template_answers: Counter[tuple[str, str]] = Counter()
        self._hop_type_answers: Counter[tuple[str, str]] = Counter()
        self._outcome_shares: defaultdict[tuple[str, str, int], _Proportion] = defaultdict(_Proportion)
        """Keyed by (template, outcome, number of possible outcomes)."""

    def add(self, question: Question, context: QuestionContext) -> None:
        if question.answer in ("", NO_ANSWER):
            return
        self._add_answer(question, context)
        self._add_shape(question, context)
        if not self._is_sampled(question, len(context.paragraphs)):
            return
        if "comparison" not in question.type:
            self.links.add(context)
        if context.paragraphs and is_span(question):
            closest = find_closest_paragraph(context.paragraphs, question.question)
            self._overlap.add(question.answer in closest.text)
            self._add_rivals(question, context)

    def merge(self, other: ShortcutCounter) -> None:
        """Add the counts of `other`, which was given the questions that follow."""
        for name, value in vars(other).items():
            if isinstance(value, Counter):
                getattr(self, name).update(value)
            elif isinstance(value, _Proportion | LinkCounter):
                getattr(self, name).merge(value)
        for key, share in other._outcome_shares.items():
            self._outcome_shares[key].merge(share)

    def _is_sampled(self, question: Question, paragraph_count: int) -> bool:
        count = self._question_count
        stride = min(count * paragraph_count**2 // _MAX_PAIR_COUNT, count // _MIN_SAMPLE_SIZE)
        return stride < 2 or zlib.crc32(question.id.encode()) % stride == 0

    def _add_answer(self, question: Question, context: QuestionContext) -> None:
        template = question.template or question.hop_type or " ".join(question.question.lower().split()[:2])
        self._template_answers[template, question.answer] += 1
        reasoning = question.reasoning
        if reasoning and reasoning.direction and question.evidence_ids:
            group = f"{question.hop_type}:{question.evidence_ids[-1][1]}"
            self._outcome_shares[group, "more", 2].add(reasoning.direction == "more")
        if question.answer in (YES, NO, "yes", "no"):
            yes = question.answer in (YES, "yes")
            self._yes.add(yes)
            self._outcome_shares[template, "yes", 2].add(yes)
            return
        self._hop_type_answers[question.hop_type, question.answer] += 1
        choices = question.anchors or _find_named_titles(question, context)
        if "comparison" in question.type and question.answer in choices:
            first = question.answer == choices[0]
            self._outcome_shares[template, "first", len(choices)].add(first)
            if len(choices) == 2:
                self._first_named.add(first)

    def _add_shape(self, question: Question, context: QuestionContext) -> None:
        size, gold_titles = len(context.paragraphs), context.gold_titles
        positions, infobox_count, gold_infobox_count = [], 0, 0
        for position, paragraph in enumerate(context.paragraphs):
            if paragraph.title in gold_titles:
                positions.append(position)
                gold_infobox_count += paragraph.is_infobox_style
            if paragraph.is_infobox_style:
                infobox_count += 1
        # A constraint question has one step, whose clues are in several paragraphs.
        is_multi_hop = question.type != "comparison" and (len(question.decomposition) != 1 or len(gold_titles) > 1)
        step_count = len(question.decomposition or question.evidences)
        self._shapes[is_multi_hop, step_count, size, len(positions), infobox_count, gold_infobox_count] += 1
        self._gold_positions[size, *positions] += 1

    def _add_rivals(self, question: Question, context: QuestionContext) -> None:
        if question.evidences and question.evidences[-1][2] == question.answer:
            label = question.evidences[-1][1]
            if any(
                label in paragraph.rows for paragraph in context.paragraphs if paragraph.title in context.gold_titles
            ):
                rows = (paragraph.rows.get(label) for paragraph in context.distractors)
                self._rivals.add(sum(row is not None and question.answer not in row for row in rows) >= 2)

    def _compute_position_shares(self) -> tuple[list[_Proportion], _Proportion]:
        """Return the gold proportion of each position, and the pooled one, for the most common context size."""
        size_counts, gold_counts = Counter[int](), Counter[tuple[int, int]]()
        for (size, *gold_positions), count in self._gold_positions.items():
            size_counts[size] += count
            for position in gold_positions:
                gold_counts[size, position] += count
        positions, pooled = [], _Proportion()
        for size, context_count in size_counts.most_common(1):
            for position in range(size):
                positions.append(_Proportion(gold_counts[size, position], context_count))
                pooled.merge(positions[-1])
        return positions, pooled

    def compute_scores(self, leaked_facts: int | None) -> ShortcutScores:
        priors, majority_share = {}, _Proportion()
        for template, answers in sorted(_group_answers(self._template_answers).items()):
            ((answer, count),) = answers.most_common(1)
            priors[template] = TemplatePrior(answers.total(), answer, round(count / answers.total(), 4))
            # Leave-one-out estimate: otherwise a template with one question would always score.
            tied = count in sorted(answers.values())[:-1]
            majority_share.add(count if count > 1 and not tied else 0, answers.total())
        positions, pooled = self._compute_position_shares()
        shares = _ShapeShares(self._shapes)
        # A style of at most 5% of paragraphs has too little recall to be a shortcut.
        min_trial_count = shares.gold.trial_count // 20 + 1
        return ShortcutScores(
            yes_share=self._yes.value,
            first_named_share=self._first_named.value,
            commonest_answer_share=majority_share.value,
            word_overlap_share=self._overlap.value,
            gold_share=shares.gold.value,
            infobox_gain=shares.infobox.compute_gain(shares.gold, min_trial_count),
            prose_gain=shares.prose.compute_gain(shares.gold, min_trial_count),
            position_gain=max((share.compute_gain(pooled) or 0.0 for share in positions), default=None),
            blind_link_is_gold=self.links.compute_mean("blind_link_is_gold"),
            blind_linked_set_is_gold=self.links.compute_mean("blind_linked_set_is_gold"),
            blind_path_end_is_gold=self.links.compute_mean("blind_path_end_is_gold"),
            chain_chance=self.links.compute_mean("chain_chance"),
            rival_values_share=self._rivals.value,
            leaked_facts=leaked_facts,
            multi_hop_share=shares.multi_hop.value,
            three_step_share=shares.three_steps.value,
            gold_by_position=[share.value or 0.0 for share in positions],
            commonest_answers=priors,
        )

    def find_distractor_faults(self) -> Iterator[tuple[str, str, str]]:
        shares = _ShapeShares(self._shapes)
        base = shares.gold.value or 0.0
        for style, share in (("infobox", shares.infobox), ("prose", shares.prose)):
            if share.deviates_from(base, _MAX_STYLE_GAIN) and (share.value or 0.0) > base:
                yield "style_shortcut", style, f"{share.value:.0%} are gold, against {base:.0%} of all paragraphs"
        positions, pooled = self._compute_position_shares()
        for position, share in enumerate(positions, 1):
            if share.deviates_from(pooled.hit_count / pooled.trial_count, _MAX_POSITION_GAIN):
                yield "position_shortcut", f"paragraph {position}", f"{share.value:.0%} gold, not {pooled.value:.0%}"

    def find_balance_faults(self) -> Iterator[tuple[str, str, str]]:
        overall = {("all questions", "yes", 2): self._yes, ("all questions", "first", 2): self._first_named}
        for (template, outcome, outcome_count), share in (overall | self._outcome_shares).items():
            if share.deviates_from(1 / outcome_count, 0.02):
                yield "unbalanced", template, f"{outcome}: {share.hit_count} of {share.trial_count}"
        for hop_type, answers in _group_answers(self._hop_type_answers).items():
            ((answer, count),) = answers.most_common(1)
            if answers.total() >= _MIN_TRIAL_COUNT and 2 * count > answers.total():
                yield "dominant_answer", hop_type, f"{answer}: {count} of {answers.total()}"


def _group_answers(counts: Counter[tuple[str, str]]) -> dict[str, Counter[str]]:
    """Return the answer counts of each group, from `counts` by (group, answer)."""
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (group, answer), count in counts.items():
        groups[group][answer] = count
    return groups


def _find_named_titles(question: Question, context: QuestionContext) -> list[str]:
    """Return the gold titles in the question text, in order: a substitute for missing `anchors`."""
    names = {strip_title_suffix(title) for title in context.gold_titles}
    return sorted((name for name in names if name in question.question), key=lambda n: (question.question.find(n), n))
