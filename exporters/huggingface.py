"""Parquet files as HotpotQA has them on the Hugging Face Hub, and tasks for lm-evaluation-harness and Inspect."""

import itertools
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import resources
from typing import Any

from msgspec.structs import asdict
lazy import pyarrow as pa
lazy import pyarrow.parquet as pq

from acqad.dataset.record import Question
from acqad.exporters.conversion import LossCounts
from acqad.exporters.job import TASK_FILES, ExportJob, ExportLayout
from acqad.runtime.errors import AcqadError

_ORIGINAL_FIELD_COUNT = 7
_USAGE = """\
With `DIRECTORY` for the path of this directory:

```python
from datasets import load_dataset

dataset = load_dataset("DIRECTORY")
```

To evaluate a language model on the `{split}` split, with acqad and lm-evaluation-harness installed:

```sh
lm_eval run --model hf --model_args pretrained=MODEL --include_path DIRECTORY/harness --tasks acqad
```

For a chat or reasoning model, add `--apply_chat_template` and choose among the tasks `acqad_closed_book`, `acqad_gold`
and `acqad_distractor`, or `acqad_retrieved` with `--metadata run=RUN corpus=BEIR_DIRECTORY`. With Inspect:

```sh
inspect eval DIRECTORY/harness/inspect_task.py --model PROVIDER/MODEL -T setting=closed_book
```
"""


def _build_schema() -> Any:
    string, strings = pa.string(), pa.list_(pa.string())
    triples, index_pairs = pa.list_(strings), pa.list_(pa.list_(pa.int32()))
    return pa.schema(
        dict.fromkeys(("id", "question", "answer", "type", "level"), string)
        | {
            "supporting_facts": pa.struct({"title": strings, "sent_id": pa.list_(pa.int32())}),
            "context": pa.struct({"title": strings, "sentences": pa.list_(strings)}),
            "hop_type": string,
            "template": string,
            "topic": string,
            "anchors": strings,
            "decomposition": pa.list_(pa.struct({"question": string, "answer": string, "mention": string})),
            "evidences": triples,
            "evidence_ids": triples,
            "evidence_support": index_pairs,
            "answer_type": string,
            "answer_aliases": strings,
            "sources": pa.list_(pa.struct({"title": string, "page": string, "revision": pa.int64(), "origin": string})),
            "reasoning": pa.struct(
                {
                    "key": string,
                    "operator": string,
                    "direction": string,
                    "nodes": pa.list_(pa.struct(dict.fromkeys(("id", "label", "role"), string))),
                    "edges": index_pairs,
                    "operands": index_pairs,
                    "upgraded": pa.bool_(),
                }
            ),
            "twin_of": string,
            "counterfactual_of": string,
        }
    )


def _write_files(job: ExportJob) -> None:
    schema = pa.schema(list(_build_schema())[: _ORIGINAL_FIELD_COUNT if job.original_fields else None])
    files_by_split: dict[str, str] = {}
    for dataset_split, tables in job.convert_splits(partial(_convert_questions, schema)):
        # `datasets` rejects an empty split, and a split name with non-word characters.
        if (first_table := next(tables, None)) is None:
            continue
        split = "validation" if dataset_split == "dev" else re.sub(r"\W", "_", dataset_split)
        name = files_by_split[split] = f"data/{split}.parquet"
        with (
            pq.ParquetWriter(job.register_file(name), schema, compression="zstd") as writer,
            ThreadPoolExecutor(1) as pool,
        ):
            # Each table is compressed while the next is built.
            for _ in pool.map(writer.write_table, itertools.chain([first_table], tables), buffersize=2):
                pass
        job.written[name] = job.counts[dataset_split]
    if files_by_split:
        data_files = [{"split": split, "path": name} for split, name in files_by_split.items()]
        job.card_metadata["configs"] = [{"config_name": "default", "data_files": data_files}]
        job.card_usage = _USAGE.format(split=list(files_by_split)[-1])
        _write_harness_task(job, list(files_by_split))


def _convert_questions(schema: Any, questions: Iterator[Question], _: LossCounts) -> Iterator[Any]:
    """Yield one table, unless there are no `questions`."""
    if batch := list(questions):
        yield _build_table(schema, batch)


def _build_table(schema: Any, questions: Sequence[Question]) -> Any:
    try:
        return pa.table({key: _build_column(questions, key) for key in schema.names}, schema)
    except pa.ArrowInvalid, OverflowError:
        if len(questions) == 1:
            raise AcqadError(f"question {questions[0].id}: an index or a revision is too large for Parquet") from None
        return pa.concat_tables([_build_table(schema, [question]) for question in questions])


def _build_column(questions: Sequence[Question], key: str) -> list[Any]:
    values = [getattr(question, key) for question in questions]
    if key in ("supporting_facts", "context"):
        value_key = "sentences" if key == "context" else "sent_id"
        return [{"title": [title for title, _ in pairs], value_key: [item for _, item in pairs]} for pairs in values]
    # Unlike `to_builtins`, `asdict` keeps default values, which would otherwise become nulls.
    if key == "reasoning":
        return [tree and asdict(tree) | {"nodes": list(map(asdict, tree.nodes))} for tree in values]
    return [list(map(asdict, structs)) for structs in values] if key in ("decomposition", "sources") else values


def _write_harness_task(job: ExportJob, splits: list[str]) -> None:
    """Write the harness tasks. The first file, which the others include, sets the test and few-shot splits."""
    (job.output_directory / "harness").mkdir()
    split_settings = f'test_split: "{splits[-1]}"\nfewshot_split: "{splits[0]}"\n'.encode()
    for name in TASK_FILES:
        content = resources.files("acqad.exporters").joinpath(name).read_bytes()
        (job.output_directory / name).write_bytes(content + split_settings if name == TASK_FILES[0] else content)


LAYOUT = ExportLayout("Parquet, as HotpotQA is on the Hugging Face Hub", _write_files, unsupported_content="")
