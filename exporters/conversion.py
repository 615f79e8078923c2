"""Converting one batch of questions to a format's items. On a large dataset it runs on workers."""

import copy
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import msgspec

from acqad.dataset.batches import ItemBatch
from acqad.dataset.reader import CachingDecoder, decode_items
from acqad.dataset.record import ENGLISH, Question

type LossCounts = Counter[str]
"""The number of questions or steps that a format leaves out or changes, by description."""
type Converter[R] = Callable[[Iterator[Question], LossCounts], Iterable[R]]
"""Turns the questions of a batch into results. It and its results must be picklable.

Each worker has a fresh copy for each split, and gives it some of the batches in file order. It may keep state.
"""

encode_item = msgspec.json.Encoder().encode


class QuestionLabels(NamedTuple):
    """The groups in which the dataset card counts a question."""

    hop_type: str
    level: str
    answer_type: str
    is_copy: bool


class ConvertedBatch[R](NamedTuple):
    results: list[R]
    ids: list[str]
    label_counts: Counter[QuestionLabels]
    loss_counts: LossCounts


class BatchConverter[R]:
    def __init__(self, converter: Converter[R], *, english_yes_no: bool) -> None:
        self._converter, self._english_yes_no = converter, english_yes_no
        self._decoder = CachingDecoder(_make_paragraph)
        self._converters: dict[str, Converter[R]] = {}

    def __call__(self, batch: ItemBatch) -> ConvertedBatch[R]:
        converted = ConvertedBatch[R]([], [], Counter(), Counter())

        def iterate_questions() -> Iterator[Question]:
            for question, context in decode_items(batch.path, batch.items, self._decoder.decode, batch.first_number):
                question.context = context
                converted.ids.append(question.id)
                converted.label_counts[_get_labels(question)] += 1
                yield translate_yes_no(question) if self._english_yes_no else question

        if batch.split not in self._converters:
            self._converters = {batch.split: copy.deepcopy(self._converter)}
        converted.results.extend(self._converters[batch.split](iterate_questions(), converted.loss_counts))
        return converted


def translate_yes_no(question: Question) -> Question:
    """Write a yes or no answer in English, in place, and return `question`. The title of the film لا is kept."""
    if question.answer_type in ("yes_no", None):
        question.answer = ENGLISH.get(question.answer, question.answer)
    return question


def _make_paragraph(title: str, sentences: list[str]) -> tuple[str, list[str]]:
    return title, sentences


def _get_labels(question: Question) -> QuestionLabels:
    answer_type = "unanswerable" if question.twin_of else question.answer_type or ""
    is_copy = question.counterfactual_of is not None
    return QuestionLabels(question.hop_type or question.type, question.level, answer_type, is_copy)
