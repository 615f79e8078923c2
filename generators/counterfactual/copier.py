"""Making the counterfactual copy of a finished item."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations
from random import Random

from msgspec.structs import replace

from acqad.arabic.dates import format_date, parse_date_parts
from acqad.dataset.copies import find_real_name
from acqad.dataset.keys import format_key, hash_text
from acqad.dataset.record import ParagraphSource, Question, ReasoningNode, SubQuestion
from acqad.dataset.rejections import CopyFailure
from acqad.dataset.steps import list_step_facts, list_steps
from acqad.generators.counterfactual.names import CopyError
from acqad.generators.counterfactual.paragraphs import Changes, ParagraphRewriter
from acqad.generators.counterfactual.planning import ChangePlanner
from acqad.generators.counterfactual.quantities import ScaledValue, find_values
from acqad.generators.counterfactual.words import apply_edits, fold_words
from acqad.generators.counterfactual.years import shift_date
from acqad.generators.job import Workspace
from acqad.generators.paragraphs import Paragraph
from acqad.generators.parts import PartWriter
from acqad.generators.rendering.drafts import Draft, compute_question_id
from acqad.generators.rendering.steps import DirectedFact
from acqad.kg.model import Entity
from acqad.kg.parsing.values import format_decimal, format_value

INVENTED_ID_PREFIX = "invented:"
MIN_KEPT_GAP = Decimal("0.7")
"""The share of the relative gap between two compared quantities that must remain."""


def add_copy(
    workspace: Workspace, part: PartWriter, position: int, draft: Draft, record: Question, numbers: Sequence[int]
) -> None:
    """Add the copy of `record` to `part`, or note why it has none. `numbers` has its paragraphs, and may have -1."""
    index, planner = workspace.index, workspace.compute_once(ChangePlanner)
    numbers = [number for number in numbers if number >= 0]
    paragraphs = list(map(index.read_paragraph, numbers))
    subjects = [planner.read_entity(index.get_paragraph_node(number)) for number in numbers]
    texts = (record.question, *(sentence for paragraph in paragraphs for sentence in paragraph.sentences))
    words = {word for text in texts for word in fold_words(text)}
    try:
        changes = planner.plan_changes(draft.links, subjects, words, Random(f"{workspace.salt} {record.id}"))
        copy = _ItemCopier(record, draft.links, changes).make_copy(paragraphs, subjects)
    except CopyError as error:
        part.summary.copy_failures[position] = error.failure
    else:
        part.add_item(position, copy, copy.context)


class _ItemCopier:
    def __init__(self, record: Question, links: Sequence[DirectedFact], changes: Changes) -> None:
        self._record, self._links, self._changes = record, links, changes
        self._id = compute_question_id(f"counterfactual {record.id}")
        self._renamings = changes.renamer.renamings
        self._gold_ids = {entity_id for entity_id, renaming in self._renamings.items() if renaming.is_gold}
        self._values = list(map(self._change_value, links))
        """The new value and text of each evidence."""

    def make_copy(self, paragraphs: Sequence[Paragraph], subjects: Sequence[Entity]) -> Question:
        record, links = self._record, self._links
        assert record.reasoning
        self._check_order()
        context, titles, supporting_facts = self._rewrite_context(paragraphs, subjects)
        decomposition = [self._rewrite_step(index, step) for index, step in enumerate(record.decomposition)]
        answer, aliases = self._change_answer()
        subject_labels = [self._renamings[link.subject.id].label for link in links]
        copy = replace(
            record,
            id=self._id,
            question=self._rewrite_wording(record.question),
            answer=answer,
            supporting_facts=supporting_facts,
            context=context,
            anchors=list(map(self._rewrite_name, record.anchors)),
            decomposition=decomposition,
            evidences=[
                (label, link.entry.label, text)
                for label, link, (_, text) in zip(subject_labels, links, self._values, strict=True)
            ],
            evidence_ids=[
                (self._make_id(link.subject.id), link.entry.id, value)
                for link, (value, _) in zip(links, self._values, strict=True)
            ],
            answer_aliases=[alias for alias in dict.fromkeys(aliases) if alias != answer],
            sources=[ParagraphSource(titles[each.title], None, None, each.origin) for each in record.sources],
            reasoning=replace(record.reasoning, nodes=list(map(self._change_node, record.reasoning.nodes))),
            counterfactual_of=record.id,
        )
        _check_grounding(copy, record)
        self._check_evidences(copy, paragraphs)
        if find_real_name(copy, record):
            raise CopyError(CopyFailure.NAME_LEFT)
        return copy

    def _check_evidences(self, copy: Question, paragraphs: Sequence[Paragraph]) -> None:
        """A step has one mention, so the value of any other of its evidences may be in a clause that was removed."""
        context, old_context = dict(copy.context), {each.title: each.sentences for each in paragraphs}
        for link, (value, text), (fact_index, _) in zip(self._links, self._values, copy.evidence_support, strict=True):
            title, index = copy.supporting_facts[fact_index]
            if link.entry.kind == "date":
                expected = str(abs(parse_date_parts(value)[0]))
            elif link.value and link.fact.text in old_context[link.title][link.sentence_index]:
                expected = text
            else:
                continue
            if expected not in context[title][index]:
                raise CopyError(CopyFailure.EVIDENCE_LOST)

    def _make_id(self, entity_id: str) -> str:
        return INVENTED_ID_PREFIX + format_key(hash_text(f"{self._id} {entity_id}"))

    def _find_scaled_value(self, link: DirectedFact) -> ScaledValue | None:
        if not (self._changes.scaled_entry and self._changes.scaled_entry.id == link.entry.id):
            return None
        for value in self._changes.scaled_values.get(link.subject.id, ()):
            if find_values(link.fact.text, [value]):
                return value
        raise CopyError(CopyFailure.FIXED_VALUE)

    def _change_value(self, link: DirectedFact) -> tuple[str, str]:
        if link.fact.value in self._gold_ids:
            return self._make_id(link.fact.value), self._renamings[link.fact.value].label
        if link.entry.kind == "date":
            if not (date := shift_date(link.fact.value, self._changes.year_offset)):
                raise CopyError(CopyFailure.FIXED_VALUE)
            return date, format_date(date)
        scaled = self._find_scaled_value(link)
        return (scaled.value, scaled.text) if scaled else (link.fact.value, link.fact.text)

    def _check_order(self) -> None:
        """Rounding must not reverse two compared quantities, nor bring them much closer."""
        pairs = [
            (Decimal(link.fact.value), Decimal(value))
            for link, (value, _) in zip(self._links, self._values, strict=True)
            if self._find_scaled_value(link)
        ]
        for (old_lesser, new_lesser), (old_greater, new_greater) in combinations(sorted(pairs), 2):
            old_gap, new_gap = old_greater / old_lesser - 1, new_greater / new_lesser - 1
            if new_gap < MIN_KEPT_GAP * old_gap or (new_gap and not old_gap):
                raise CopyError(CopyFailure.FIXED_VALUE)

    def _rewrite_context(
        self, paragraphs: Sequence[Paragraph], subjects: Sequence[Entity]
    ) -> tuple[list[tuple[str, list[str]]], dict[str, str], list[tuple[str, int]]]:
        """Return the new context, the new title of each old one, and the new supporting facts."""
        required = defaultdict(list)
        for title, index in self._record.supporting_facts:
            required[title].append(index)
        label_counts = Counter(self._renamings[entity_id].label for entity_id in {each.id for each in subjects})
        context, titles, kept_indexes = [], {}, {}
        for paragraph, subject in zip(paragraphs, subjects, strict=True):
            owner = self._renamings[subject.id]
            rewriter = ParagraphRewriter(self._changes, owner)
            sentences = rewriter.rewrite_sentences(paragraph, required[paragraph.title])
            title = rewriter.rewrite_title(paragraph.title, keeps_suffix=label_counts[owner.label] > 1)
            titles[paragraph.title], kept_indexes[paragraph.title] = title, list(sentences)
            context.append((title, Paragraph.from_sentences(title, sentences.values()).sentences))
        if len(set(titles.values())) < len(titles):
            raise CopyError(CopyFailure.NO_NAME)
        facts = [(titles[title], kept_indexes[title].index(index)) for title, index in self._record.supporting_facts]
        return context, titles, facts

    def _rewrite_wording(self, text: str) -> str:
        edits = self._changes.list_edits(text, self._gold_ids)
        if self._changes.renamer.find_leftover(text, edits, None) is not None:
            raise CopyError(CopyFailure.NAME_LEFT)
        return apply_edits(text, edits)

    def _rewrite_name(self, text: str) -> str:
        """Return the new form of an entity's label, or of a year."""
        labels = (
            self._renamings[each].label for each in sorted(self._gold_ids) if self._renamings[each].entity.label == text
        )
        return next(labels, None) or self._rewrite_wording(text)

    def _rewrite_mention(self, link: DirectedFact, text: str) -> str:
        """Return the new form of `text`, which is how the paragraph of `link` writes what the step finds."""
        scaled = self._find_scaled_value(link)
        context = "عام " if link.entry.kind == "date" else ""
        if link.entry.kind == "entity" and text == link.target[1]:
            return self._rewrite_name(text)
        edits = self._changes.list_edits(context + text, self._gold_ids, values=[scaled] if scaled else [])
        return apply_edits(context + text, edits).removeprefix(context)

    def _list_step_indexes(self, step_index: int) -> list[int]:
        return [index for index, (_, step) in enumerate(self._record.evidence_support) if step == step_index]

    def _rewrite_step(self, step_index: int, step: SubQuestion) -> SubQuestion:
        indexes = self._list_step_indexes(step_index)
        link, question = self._links[indexes[-1]], self._rewrite_wording(step.question)
        if len({self._links[index].target for index in indexes}) > 1:
            members = "، ".join(self._values[index][1] for index in indexes)
            return SubQuestion(question, members, members)
        answer = self._renamings[link.subject.id].label if link.is_inverse else self._values[indexes[-1]][1]
        return SubQuestion(question, answer, self._rewrite_mention(link, step.mention))

    def _change_answer(self) -> tuple[str, list[str]]:
        """Return the answer and its aliases. A yes, a no, a tie and a count stay as they are."""
        record, last = self._record, self._links[-1]
        assert record.reasoning
        operator = record.reasoning.operator
        if operator == "lookup":
            standard_form = self._renamings[last.subject.id].label if last.is_inverse else self._values[-1][1]
            return self._rewrite_mention(last, record.answer), [standard_form]
        if operator == "difference":
            if last.entry.kind == "date":
                # All years move by one offset, so the answer would be the original's.
                raise CopyError(CopyFailure.FIXED_VALUE)
            first, second = (Decimal(self._values[evidence][0]) for _, evidence in record.reasoning.operands)
            text = format_value(last.entry.kind, format_decimal(abs(first - second)), last.entry.unit)
            return text, [text.partition(" ")[0]] if text[0].isdigit() else []
        if record.answer_type in ("yes_no", "equality", "computed"):
            return record.answer, record.answer_aliases
        return self._rewrite_name(record.answer), []

    def _change_node(self, node: ReasoningNode) -> ReasoningNode:
        if node.id in self._gold_ids:
            return ReasoningNode(self._make_id(node.id), self._renamings[node.id].label, node.role)
        for link, (value, text) in zip(self._links, self._values, strict=True):
            if node.id == link.fact.value:
                return ReasoningNode(value, text, node.role)
        if node.id.startswith(("<", ">")):
            # A bound is a round year in the hop type's own words, which an offset would make odd.
            raise CopyError(CopyFailure.FIXED_VALUE)
        # A clue states a date by its year.
        year = shift_date(node.id, self._changes.year_offset) or node.id
        return ReasoningNode(year, format_date(year), node.role)


def _check_grounding(copy: Question, original: Question) -> None:
    """Raise CopyError unless the copy states each step, as its original does, and has another answer."""
    context = dict(copy.context)
    for step in list_steps(copy):
        text = " ".join(context[title][index] for title, index in list_step_facts(copy, step))
        mentions = [each.target.label for each in step.evidences] if step.is_list else [step.sub_question.mention]
        if not all(mention in text for mention in mentions):
            raise CopyError(CopyFailure.EVIDENCE_LOST)
    if not all(anchor in copy.question for anchor in copy.anchors):
        raise CopyError(CopyFailure.EVIDENCE_LOST)
    if copy.reasoning and copy.reasoning.operator == "lookup":
        support = " ".join(context[title][index] for title, index in copy.supporting_facts)
        if copy.answer not in support:
            raise CopyError(CopyFailure.EVIDENCE_LOST)
        if f" {' '.join(fold_words(original.answer))} " in f" {' '.join(fold_words(support))} ":
            raise CopyError(CopyFailure.VALUE_LEFT)
