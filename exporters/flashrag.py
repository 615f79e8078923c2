"""FlashRAG's layout: questions with their accepted answers, and a corpus that Search-R1 also reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from acqad.dataset.record import Question
from acqad.exporters.corpus import CorpusWriter
from acqad.exporters.job import ExportJob, ExportLayout

_CORPUS_FILE = "corpus.jsonl"


@contextmanager
def open_corpus(job: ExportJob) -> Iterator[CorpusWriter]:
    """Open the corpus file. A document's id is its row index, because the retrievers use ids as row indexes."""
    with job.open_json_lines(_CORPUS_FILE) as write_item:

        def write_document(title: str, text: str) -> str:
            document_id = str(job.written[_CORPUS_FILE])
            # Readers split `contents` at the first newline, so the title must not contain one.
            write_item({"id": document_id, "contents": f'"{" ".join(title.split())}"\n{text}'})
            return document_id

        yield CorpusWriter(job, write_document)


def list_accepted_answers(question: Question) -> list[str]:
    return list(dict.fromkeys((question.answer, *question.answer_aliases)))


def _write_files(job: ExportJob) -> None:
    with open_corpus(job) as corpus:
        for split, items in corpus.iterate_splits(_build_item):
            with job.open_json_lines(f"{split}.jsonl") as write_item:
                for item, documents in items:
                    item["metadata"]["supporting_document_ids"] = [group[0] for group in documents.groups]
                    write_item(item)


def _build_item(question: Question) -> dict[str, Any]:
    return {
        "id": question.id,
        "question": question.question,
        "golden_answers": list_accepted_answers(question),
        "metadata": {
            "type": question.type,
            "level": question.level,
            "hop_type": question.hop_type,
            "supporting_document_ids": [],
            "decomposition": [{"question": step.question, "answer": step.answer} for step in question.decomposition],
        },
    }


LAYOUT = ExportLayout(
    "FlashRAG",
    _write_files,
    unsupported_content="supporting sentences, each question's distractors, evidences or sources",
)
