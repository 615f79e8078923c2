"""Checks across questions: duplicates, conflicting answers, ambiguous names and leakage."""

from collections.abc import Iterator

from acqad.dataset.copies import find_real_name
from acqad.dataset.record import NO_ANSWER, Question
from acqad.validation import wording
from acqad.validation.question_summary import FactIds, QuestionLoader, QuestionSummary, compute_checksum
from acqad.validation.result import Finding


def check_copy(copy: Question, original: Question) -> Iterator[Finding]:
    """Compare a counterfactual copy with the last original before it, if that is its own."""
    if original.id == copy.counterfactual_of and (name := find_real_name(copy, original)):
        yield "real_name_in_copy", name


def _collapse_whitespace(text: str) -> str:
    # The space is the only printable whitespace character.
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


class CrossItemChecker:
    """Compares each question with those already checked. The train split must be checked first."""

    def __init__(self) -> None:
        self._splits_by_id: dict[str, str] = {}
        self._twins: list[tuple[str, str, str]] = []
        self._checksums_by_title: dict[str, int] = {}
        self._has_changed_text = False
        self._answers: dict[str, tuple[str, str]] = {}
        self._step_answers: dict[str, str] = {}
        self._answer_faults: dict[str, list[Finding]] = {}
        self._ids_by_name: dict[str, str] = {}
        self._train_facts: set[FactIds] = set()
        self._train_titles: set[str] = set()
        self.leaked_facts: set[FactIds] = set()

    def check_duplicates(self, split: str, question: QuestionSummary) -> Iterator[Finding]:
        if question.id in self._splits_by_id:
            yield "duplicate_id", question.question
        self._splits_by_id[question.id] = split
        if original_id := question.twin_of or question.counterfactual_of:
            self._twins.append((question.id, original_id, split))
        if question.answer == NO_ANSWER or question.counterfactual_of:
            return
        text = _collapse_whitespace(question.question)
        if text not in self._answers:
            self._answers[text] = question.answer, question.id
            return
        answer, identifier = self._answers[text]
        if answer != question.answer:
            yield "two_answers", f"{text} {question.answer} / {answer} ({identifier})"
        elif question.hop_type:
            yield "duplicate_question", f"{text} ({identifier})"

    def check_world(self, split: str, question: QuestionSummary, load_question: QuestionLoader) -> Iterator[Finding]:
        """Run the checks that take the questions to be about one world, with one text for each title."""
        if wording.is_arabic(question.question):
            yield from self._check_texts(question, load_question)
        if not question.hop_type:
            return
        yield from self._check_paragraphs(question, load_question)
        yield from self._check_leakage(split, question)
        for name, entity_id in question.anchor_ids:
            if (first_id := self._ids_by_name.setdefault(name, entity_id)) != entity_id:
                yield "ambiguous_name", f"{name}: {first_id} / {entity_id}"

    def _check_paragraphs(self, question: QuestionSummary, load_question: QuestionLoader) -> Iterator[Finding]:
        paragraphs = question.new_paragraphs
        if self._has_changed_text:
            # Each use of a changed text is a fault, and not only the first.
            paragraphs = [(title, compute_checksum(sentences)) for title, sentences in load_question().context]
        for title, checksum in paragraphs:
            if self._checksums_by_title.setdefault(title, checksum) != checksum:
                self._has_changed_text = True
                yield "title_with_two_texts", title

    def _check_texts(self, question: QuestionSummary, load_question: QuestionLoader) -> Iterator[Finding]:
        """Check the wording of the answers and the sub-questions. Each distinct one is checked once."""
        for name, detail in self._check_answer(question.answer):
            # The answer to a choice may be a title such as من 10 إلى 11.
            if name != "range_answer" or question.answer not in load_question().anchors:
                yield name, detail
        for text, answer in question.steps:
            previous_answer = self._step_answers.get(text)
            if previous_answer is None:
                self._step_answers[text] = answer
                # Names only exempt words, so they are loaded only for a text that has a finding without them.
                if wording.check_text(text, []):
                    names = [name for subject, _, value in load_question().evidences for name in (subject, value)]
                    yield from wording.check_text(text, names)
                yield from self._check_answer(answer)
            elif previous_answer != answer:
                yield "two_answers", f"{text} {answer} / {previous_answer}"

    def _check_answer(self, answer: str) -> list[Finding]:
        if answer not in self._answer_faults:
            self._answer_faults[answer] = list(wording.check_answer(answer))
        return self._answer_faults[answer]

    def _check_leakage(self, split: str, question: QuestionSummary) -> Iterator[Finding]:
        if split == "train":
            self._train_facts.update(question.evidence_ids)
            self._train_titles.update(title for title, _ in question.new_paragraphs)
            return
        for title in sorted(self._train_titles.intersection(question.gold_titles)):
            yield "leaked_paragraph", title
        for fact in question.evidence_ids:
            # A border or a marriage is one fact from either side.
            if fact in self._train_facts or fact[::-1] in self._train_facts:
                self.leaked_facts.add(fact)
                yield "leaked_fact", " ".join(fact)

    def find_orphan_twins(self) -> Iterator[tuple[str, str]]:
        return (
            (identifier, original_id)
            for identifier, original_id, split in self._twins
            if self._splits_by_id.get(original_id) != split
        )
