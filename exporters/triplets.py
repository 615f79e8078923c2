"""(anchor, positive, negative) rows for training a retriever with sentence-transformers."""

import itertools
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from acqad.arabic.mentions import reveals_any_name
from acqad.dataset.reader import MAX_CACHED_PARAGRAPHS
from acqad.dataset.record import Question
from acqad.dataset.spans import is_extractive
from acqad.dataset.steps import ReasoningStep, list_step_facts, list_steps
from acqad.exporters.conversion import LossCounts, encode_item
from acqad.exporters.corpus import has_gold_paragraphs, select_retrievable
from acqad.exporters.job import ExportJob, ExportLayout
from acqad.validation.paragraphs import AnalyzedParagraph, ParagraphCache, QuestionContext, extract_stems


class _TrainingQuery(NamedTuple):
    text: str
    positive_titles: Collection[str]
    forbidden_names: set[str]
    """A paragraph that mentions one of these may answer the query, so it is not a negative."""


class _TripletConverter:
    """Yields the text and the encoded rows of each query, less the queries that it has yielded with rows before."""

    def __init__(self) -> None:
        self._paragraph_cache = ParagraphCache()
        self._seen_queries: set[str] = set()

    def __call__(self, questions: Iterator[Question], loss_counts: LossCounts) -> Iterator[tuple[str, list[bytes]]]:
        for question in select_retrievable(loss_counts, questions):
            if has_gold_paragraphs(loss_counts, question):
                context = self._paragraph_cache.build_context(question)
                gold_pages = {context.by_title[title].page for title in context.gold_titles}
                candidates = [paragraph for paragraph in context.distractors if paragraph.page not in gold_pages]
                for query in _build_queries(question, self._seen_queries):
                    if rows := _build_rows(query, context, candidates):
                        self._seen_queries.add(query.text)
                    yield query.text, rows


def _write_files(job: ExportJob) -> None:
    job.stack.callback(_encode_passage.cache_clear)
    for split, queries in job.convert_splits(_TripletConverter()):
        seen_queries: set[str] = set()
        with job.open_json_lines(f"{split}.jsonl") as write_item:
            for text, rows in queries:
                if text in seen_queries:
                    continue
                if rows:
                    seen_queries.add(text)
                else:
                    job.loss_counts["Queries left out of a context whose every distractor may answer them"] += 1
                for row in rows:
                    write_item(row)


def _build_queries(question: Question, seen_queries: set[str]) -> Iterator[_TrainingQuery]:
    """Yield the question, then each sub-question that has a supporting paragraph, unless it is in `seen_queries`."""
    answers = {question.answer, *question.answer_aliases} if is_extractive(question) else set()
    steps = list_steps(question)
    names_by_step = list(map(_list_step_names, steps))
    if question.question not in seen_queries:
        yield _TrainingQuery(question.question, dict(question.supporting_facts), answers.union(*names_by_step))
    for step, names in zip(steps, names_by_step, strict=True):
        if step.sub_question.question not in seen_queries and (titles := dict(list_step_facts(question, step))):
            yield _TrainingQuery(
                step.sub_question.question, titles, names if names.isdisjoint(answers) else names | answers
            )


def _list_step_names(step: ReasoningStep) -> set[str]:
    """Return the step's answers. For a number or date, which has too many spellings, add the entity that has it."""
    names = {evidence.target.label for evidence in step.evidences}
    if any(map(str.isdigit, step.sub_question.answer)):
        names.update(evidence.source.label for evidence in step.evidences if not evidence.is_inverse)
    return names if step.is_list else names | {step.sub_question.mention or step.sub_question.answer}


def _build_rows(query: _TrainingQuery, context: QuestionContext, candidates: list[AnalyzedParagraph]) -> list[bytes]:
    """Pair each positive with a negative from `candidates`. Return no rows if none qualifies."""
    negatives = itertools.islice(_rank_negatives(query, candidates), len(query.positive_titles))
    anchor = encode_item(query.text)
    return [
        b'{"anchor":%b,"positive":%b,"negative":%b}'
        % (anchor, _encode_passage(context.by_title[title]), _encode_passage(negative))
        for title, negative in zip(query.positive_titles, itertools.cycle(negatives), strict=False)
    ]


def _rank_negatives(query: _TrainingQuery, candidates: list[AnalyzedParagraph]) -> Iterator[AnalyzedParagraph]:
    """Yield the `candidates` that cannot answer `query`, in descending order of stem overlap with it."""
    query_stems, names = extract_stems(query.text), query.forbidden_names
    for paragraph in sorted(candidates, key=lambda paragraph: -len(query_stems & paragraph.stems)):
        text = f"{paragraph.page} {paragraph.text}"
        if not (any(map(text.__contains__, names)) or reveals_any_name(text, names, paragraph.folded_text)):
            yield paragraph


@lru_cache(maxsize=MAX_CACHED_PARAGRAPHS)
def _encode_passage(paragraph: AnalyzedParagraph) -> bytes:
    return encode_item(f"{paragraph.title}\n{paragraph.text}")


LAYOUT = ExportLayout(
    "Triplets for sentence-transformers",
    _write_files,
    unsupported_content="ids, answers, supporting sentences, levels, hop types, evidences or sources",
)
