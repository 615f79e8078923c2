"""The commands that read a dataset in batches give the same results for any batches and any number of workers."""

import gzip
import shutil
from operator import attrgetter
from typing import get_args

import pytest
from msgspec.json import decode, encode
from msgspec.structs import replace

import acqad
from acqad.dataset.batches import map_batches
from acqad.dataset.reader import DatasetFiles, open_dataset, read_questions
from acqad.exporters import ExportFormat
from tests.support.records import BRIDGE, QUESTIONS, write_dataset


@pytest.fixture
def use_batches(monkeypatch):
    def configure(item_count, worker_count):
        monkeypatch.setattr("acqad.dataset.batches.MAX_BATCH_ITEMS", item_count)
        monkeypatch.setattr("acqad.dataset.batches.MIN_BYTES_FOR_WORKERS", 1)
        monkeypatch.setenv("LOKY_MAX_CPU_COUNT", str(worker_count))

    return configure


@pytest.fixture(scope="module")
def paired_dataset(write_once, starter_graph):
    options = ["--graph", starter_graph, "--size", 150, "--unanswerable", "--counterfactual"]
    return write_once("paired/dataset", "generate", *options)


def read_files(directory):
    return {path.relative_to(directory): path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def write_items(path, items):
    path.write_bytes(b"[\n" + b",\n".join(map(encode, items)) + b"\n]\n")


@pytest.mark.parametrize("format", [name for name in get_args(ExportFormat) if name != "hf"])
def test_export_has_the_same_bytes_in_small_batches(paired_dataset, tmp_path, use_batches, format):
    acqad.export(paired_dataset, format, tmp_path / "expected", english_yes_no=True)
    use_batches(7, 2)
    acqad.export(paired_dataset, format, tmp_path / "actual", english_yes_no=True)
    assert read_files(tmp_path / "actual") == read_files(tmp_path / "expected")


def test_parquet_and_report_have_the_same_bytes_on_workers(paired_dataset, tmp_path, use_batches):
    for worker_count in (1, 2):
        use_batches(100, worker_count)
        acqad.export(paired_dataset, "hf", tmp_path / str(worker_count) / "hf")
        acqad.report(paired_dataset, tmp_path / str(worker_count) / "report.html")
    assert read_files(tmp_path / "1") == read_files(tmp_path / "2")


@pytest.mark.parametrize(("item_count", "worker_count"), [(1, 1), (7, 2)])
def test_faults_across_batches_are_all_counted(paired_dataset, tmp_path, use_batches, item_count, worker_count):
    directory = shutil.copytree(paired_dataset, tmp_path / "dataset")
    questions = list(read_questions(directory / "train.json"))
    subjects = {question.id: question.evidences[0][0] for question in questions}
    copies = [question for question in questions if question.counterfactual_of]
    for copy in copies:
        copy.question += f" {subjects[copy.counterfactual_of]}"
    (title, _), *others = questions[0].context
    changed = [replace(questions[0], id=str(number), context=[(title, ["نص آخر."]), *others]) for number in range(20)]
    write_items(directory / "train.json", [*questions, {"question": 1}, *changed])
    write_items(directory / "dev.json", questions[:1])
    expected = acqad.validate(directory)
    assert expected.faults["real_name_in_copy"].count == len(copies) > 0
    assert expected.faults["title_with_two_texts"].count == len(changed)
    assert expected.faults["malformed"].examples[0].id == f"train.json item {len(questions) + 1}"
    assert expected.faults["leaked_paragraph"].count == 1
    use_batches(item_count, worker_count)
    assert acqad.validate(directory) == expected


def test_invalid_item_on_a_worker_is_named_and_nothing_is_written(tmp_path, use_batches):
    directory = write_dataset(tmp_path / "dataset")
    write_items(directory / "dev.json", [BRIDGE, replace(BRIDGE, id="other", context=[("طنطا", 1)])])
    use_batches(1, 2)
    with pytest.raises(acqad.AcqadError, match=r"dev\.json: item 2 is not a question .*context\[0\]\[1\]"):
        acqad.export(directory, "hotpot", tmp_path / "out")
    assert list(tmp_path.iterdir()) == [directory]


def test_workers_get_the_items_of_every_serialization(tmp_path, use_batches):
    lines = list(map(encode, QUESTIONS))
    array = b"[\n" + b",\n".join(lines) + b"\n]\n"
    contents = {
        "windows.json": b"\xef\xbb\xbf" + array.replace(b"\n", b"\r\n"),
        "lines.jsonl": b"\xef\xbb\xbf" + b"\n\n".join(lines),
        "edited.json": array.replace(lines[3], lines[3].replace(b',"answer"', b',\n"answer"')),
        "array.json.gz": gzip.compress(array),
    }
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    use_batches(2, 2)
    dataset = DatasetFiles(tmp_path, None, {name: tmp_path / name for name in contents})
    with map_batches(attrgetter("items"), dataset, "Reading") as results:
        assert [decode(item) for _, items in results for item in items] == list(map(decode, lines)) * len(contents)


def test_file_that_is_replaced_during_a_pass_is_an_error(tmp_path, use_batches):
    write_items(path := tmp_path / "dev.json", [BRIDGE] * 20)
    write_items(replacement := tmp_path / "new.json", QUESTIONS)
    use_batches(1, 2)
    with map_batches(len, open_dataset(path), "Reading") as results:
        next(results)
        replacement.replace(path)
        with pytest.raises(acqad.AcqadError, match=r"dev\.json: the file changed while it was being read"):
            list(results)


def test_workers_give_the_same_scores(paired_dataset, monkeypatch):
    predictions = {each.id: each.answer[:5] for each in acqad.Dataset(paired_dataset)}
    expected = acqad.evaluate(paired_dataset, predictions)
    assert 0 < expected.scores["em"] < 100
    monkeypatch.setattr("acqad.evaluation.reply_scoring.MIN_CASES_FOR_WORKERS", 1)
    monkeypatch.setattr("acqad.evaluation.reply_scoring.CASES_PER_SHARD", 20)
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")
    assert acqad.evaluate(paired_dataset, predictions) == expected
