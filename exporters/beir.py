"""BEIR's layout for retrieval: a corpus, queries, and relevance judgements."""

import csv
from contextlib import nullcontext

from msgspec import Struct, field

from acqad.dataset.record import Question
from acqad.exporters.conversion import encode_item
from acqad.exporters.corpus import CorpusWriter, compute_document_id
from acqad.exporters.job import ExportJob, ExportLayout

CORPUS_FILE, QUERIES_FILE = "corpus.jsonl", "queries.jsonl"
HOPS_DIRECTORY = "hops"


class QueryHops(Struct, gc=False):
    """A line of `hops/SPLIT.jsonl`. It says which of a query's relevant passages replace each other; qrels cannot."""

    id: str = field(name="_id")
    hop_type: str
    level: str
    hops: list[list[str]]
    """`GoldDocuments.groups`."""


def _write_files(job: ExportJob) -> None:
    with job.open_json_lines(CORPUS_FILE) as write_item, job.open_json_lines(QUERIES_FILE) as write_query:

        def write_document(title: str, text: str) -> str:
            document_id = compute_document_id(title, text)
            write_item({"_id": document_id, "title": title, "text": text})
            return document_id

        for split, queries in CorpusWriter(job, write_document).iterate_splits(_build_query):
            file_name = f"qrels/{split}.tsv"
            with (
                job.register_file(file_name).open("w", encoding="utf-8", newline="") as file,
                job.open_json_lines(f"{HOPS_DIRECTORY}/{split}.jsonl") if job.corpus else nullcontext() as write_hops,
            ):
                qrels = csv.writer(file, delimiter="\t", lineterminator="\n")
                qrels.writerow(("query-id", "corpus-id", "score"))
                for (query_id, hop_type, level, encoded_query), documents in queries:
                    write_query(encoded_query)
                    qrels.writerows([(query_id, document_id, 1) for document_id in documents.relevant_ids])
                    job.written[file_name] += len(documents.relevant_ids)
                    if write_hops:
                        write_hops(QueryHops(query_id, hop_type, level, documents.groups))


def _build_query(question: Question) -> tuple[str, str, str, bytes]:
    return question.id, question.hop_type, question.level, encode_item({"_id": question.id, "text": question.question})


LAYOUT = ExportLayout(
    "BEIR",
    _write_files,
    unsupported_content="answers, supporting sentences, the order of hops, levels, hop types or sources",
)
