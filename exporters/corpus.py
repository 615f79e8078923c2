"""Question selection and corpus writing, shared by several formats."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from acqad.dataset.reader import MAX_CACHED_PARAGRAPHS
from acqad.dataset.record import Question
from acqad.exporters.conversion import LossCounts
from acqad.exporters.job import ExportJob

if TYPE_CHECKING:
    from acqad.exporters.graph_corpus import GraphCorpus, Passage


class GoldDocuments(NamedTuple):
    groups: list[list[str]]
    """For each gold paragraph: its id, then the ids of the passages that state all the steps that it supports."""
    relevant_ids: list[str]
    """The passages that state any step, the gold paragraphs first."""


def compute_document_id(title: str, text: str) -> str:
    """Return a content hash of `title` and `text`, which is stable across exports."""
    return hashlib.blake2b(f"{title}\n{text}".encode(), digest_size=12).hexdigest()


def has_gold_paragraphs(loss_counts: LossCounts, question: Question) -> bool:
    """Whether the context contains every supporting paragraph. If not, count the question in `loss_counts`."""
    gold_titles = {title for title, _ in question.supporting_facts}
    if gold_titles and gold_titles <= {title for title, _ in question.context}:
        return True
    loss_counts["Questions left out because their context lacks a gold paragraph"] += 1
    return False


def select_answerable(loss_counts: LossCounts, questions: Iterable[Question]) -> Iterator[Question]:
    """Yield the questions that are not unanswerable twins, and count the twins in `loss_counts`."""
    for question in questions:
        if question.twin_of:
            loss_counts["Unanswerable twins left out"] += 1
        else:
            yield question


def select_retrievable(loss_counts: LossCounts, questions: Iterable[Question]) -> Iterator[Question]:
    """As `select_answerable`, less the counterfactual copies, whose invented paragraphs must not enter a corpus."""
    for question in select_answerable(loss_counts, questions):
        if question.counterfactual_of:
            loss_counts["Counterfactual copies left out"] += 1
        else:
            yield question


type _ContextResult[R] = tuple[list[tuple[str, str, str]], R | None, list[str]]
"""The content id, title and text of each new paragraph of a question; its record; its gold paragraphs' content ids."""


class _ContextConverter[R]:
    """Yields a result for each retrievable question. It omits the paragraphs that it has yielded before."""

    def __init__(self, build_record: Callable[[Question], R]) -> None:
        self._build_record = build_record
        self._yielded_by_title: dict[str, tuple[list[str], str]] = {}

    def __call__(self, questions: Iterator[Question], loss_counts: LossCounts) -> Iterator[_ContextResult[R]]:
        yielded_by_title = self._yielded_by_title
        for question in select_retrievable(loss_counts, questions):
            if len(yielded_by_title) > MAX_CACHED_PARAGRAPHS:
                yielded_by_title.clear()
            new_passages = []
            for title, sentences in dict(question.context).items():
                yielded = yielded_by_title.get(title)
                if yielded is None or (yielded[0] is not sentences and yielded[0] != sentences):
                    content_id = compute_document_id(title, text := "".join(sentences))
                    yielded_by_title[title] = sentences, content_id
                    new_passages.append((content_id, title, text))
            if has_gold_paragraphs(loss_counts, question):
                gold_ids = [yielded_by_title[title][1] for title in dict(question.supporting_facts)]
                yield new_passages, self._build_record(question), gold_ids
            else:
                yield new_passages, None, []


class CorpusWriter:
    """Writes all of `job.corpus`, or else the paragraphs of the contexts, each distinct (title, text) once.

    `write_document` writes one passage and returns its id.
    """

    def __init__(self, job: ExportJob, write_document: Callable[[str, str], str]) -> None:
        self._job, self._write_document = job, write_document
        self._document_ids: dict[tuple[int, int] | str, str] = {}
        for title, text in job.corpus.iterate_passages() if job.corpus else ():
            self._add_passage(title, text)

    def iterate_splits[R](
        self, build_record: Callable[[Question], R]
    ) -> Iterator[tuple[str, Iterator[tuple[R, GoldDocuments]]]]:
        """Yield each split's name, and an iterator over the record of each question that the corpus answers.

        The other questions are counted in `job.loss_counts`. `build_record` and its results must be picklable.
        """
        if corpus := self._job.corpus:
            for split, questions in self._job.iter_splits():
                yield split, self._match_graph_passages(corpus, questions, build_record)
        else:
            for split, results in self._job.convert_splits(_ContextConverter(build_record)):
                yield split, self._write_context_passages(results)

    def _write_context_passages[R](self, results: Iterable[_ContextResult[R]]) -> Iterator[tuple[R, GoldDocuments]]:
        document_ids = self._document_ids
        for new_passages, record, content_ids in results:
            for content_id, title, text in new_passages:
                if content_id not in document_ids:
                    document_ids[content_id] = self._write_document(title, text)
            if record is not None:
                gold_ids = [document_ids[content_id] for content_id in content_ids]
                yield record, GoldDocuments([[gold_id] for gold_id in gold_ids], gold_ids)

    def _match_graph_passages[R](
        self, corpus: GraphCorpus, questions: Iterable[Question], build_record: Callable[[Question], R]
    ) -> Iterator[tuple[R, GoldDocuments]]:
        loss_counts = self._job.loss_counts
        for question in select_retrievable(loss_counts, questions):
            if not has_gold_paragraphs(loss_counts, question):
                continue
            if alternatives := corpus.list_gold_alternatives(question):
                self._job.corpus_question_count += 1
                yield build_record(question), self._group_gold_documents(question, alternatives)
            else:
                loss_counts["Questions left out because a gold paragraph is not in the graph's corpus"] += 1

    def _group_gold_documents(self, question: Question, alternatives: dict[str, list[set[Passage]]]) -> GoldDocuments:
        context = dict(question.context)
        groups, other_ids = [], set[str]()
        for title in dict(question.supporting_facts):
            gold_id = self._add_passage(title, "".join(context[title]))
            ids_by_step = [{self._add_passage(*each) for each in step} for step in alternatives[title]]
            groups.append([gold_id, *sorted(set.intersection(*ids_by_step) - {gold_id})])
            other_ids.update(*ids_by_step)
        return GoldDocuments(groups, list(dict.fromkeys([*(group[0] for group in groups), *sorted(other_ids)])))

    def _add_passage(self, title: str, text: str) -> str:
        """Write the passage if it is new, and return its id."""
        if (key := (hash(title), hash(text))) not in self._document_ids:
            self._document_ids[key] = self._write_document(title, text)
        return self._document_ids[key]
