"""Parquet files for reinforcement learning with search, in the layout of verl and Search-R1."""

import itertools
from collections.abc import Iterable, Iterator
from importlib import resources
from typing import Any

lazy import pyarrow as pa
lazy import pyarrow.parquet as pq

from acqad.dataset.record import Question
from acqad.exporters.flashrag import list_accepted_answers, open_corpus
from acqad.exporters.job import ExportJob, ExportLayout
from acqad.exporters.prompts import format_answer_rules

_BATCH_SIZE = 10_000
# Search-R1's rollout loop parses and inserts these tags.
_SEARCH_INSTRUCTION = (
    "أجب عن السؤال الآتي مستعينًا بمحرك بحث. دوِّن تفكيرك قبل كل خطوة هكذا: <think>التفكير</think>. "
    "للبحث اكتب <search>عبارة البحث</search>، فتصلك النتائج هكذا: <information>النتائج</information>. "
    "كرر البحث حتى تكفيك المعلومات، ثم اختم هكذا: <answer>الجواب</answer>."
)
_REWARD_FILE = "reward/acqad_reward.py"

type _Record = tuple[str, str, list[str]]
"""A question's id, text and accepted answers."""


def _build_schema() -> Any:
    string = pa.string()
    return pa.schema(
        {
            "data_source": string,
            "prompt": pa.list_(pa.struct({"role": string, "content": string})),
            "ability": string,
            "reward_model": pa.struct({"style": string, "ground_truth": pa.struct({"target": pa.list_(string)})}),
            "extra_info": pa.struct({"split": string, "index": pa.int64(), "id": string}),
        }
    )


def _write_files(job: ExportJob) -> None:
    schema = _build_schema()
    with open_corpus(job) as corpus:
        for split, records in corpus.iterate_splits(_build_record):
            batches = itertools.batched(_build_rows(job, split, records), _BATCH_SIZE, strict=False)
            # verl loads the files with `datasets`, which rejects an empty one.
            if not (first_batch := next(batches, None)):
                continue
            file_name = f"{split}.parquet"
            with pq.ParquetWriter(job.register_file(file_name), schema, compression="zstd") as writer:
                for batch in itertools.chain([first_batch], batches):
                    writer.write_table(pa.Table.from_pylist(batch, schema))
                    job.written[file_name] += len(batch)
    job.register_file(_REWARD_FILE).write_bytes(resources.files("acqad.exporters").joinpath(_REWARD_FILE).read_bytes())
    job.written[_REWARD_FILE] = 1


def _build_record(question: Question) -> _Record:
    return question.id, question.question, list_accepted_answers(question)


def _build_rows(job: ExportJob, split: str, records: Iterable[tuple[_Record, object]]) -> Iterator[dict[str, object]]:
    instruction = f"{_SEARCH_INSTRUCTION} {format_answer_rules(english_yes_no=job.english_yes_no)}"
    for index, ((question_id, text, answers), _) in enumerate(records):
        yield {
            "data_source": "acqad",
            "prompt": [{"role": "user", "content": f"{instruction}\n\nالسؤال: {text}"}],
            "ability": "fact-reasoning",
            "reward_model": {"style": "rule", "ground_truth": {"target": answers}},
            "extra_info": {"split": split, "index": index, "id": question_id},
        }


LAYOUT = ExportLayout(
    "Parquet for verl and Search-R1",
    _write_files,
    unsupported_content="supporting paragraphs, sub-questions, levels, hop types, evidences or sources",
)
