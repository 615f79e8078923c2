import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from collections import Counter

import pytest

import acqad
from acqad.generators.rendering.renderer import render_part
from tests.support.cluster import start_failing_cluster
from tests.support.commands import run_until_killed
from tests.support.hop_types import SMALL_MIX, SMALL_MIX_FLAGS
from tests.support.sources import make_export, make_infobox

DATASET_FILES = ("train.json", "dev.json", "test.json", "manifest.json")
BIRTH_CURRENCY = """\
#+ summary: The currency of the country where someone was born
SELECT * WHERE {
  ?anchor wdt:P19 ?city .
  ?city wdt:P17 ?country .
  ?country wdt:P38 ?answer .
}
"""


def read_files(directory):
    return {name: (directory / name).read_bytes() for name in DATASET_FILES}


@pytest.fixture(scope="module")
def large_options(starter_graph):
    return ["--graph", starter_graph, "--size", 3000, "--seed", 7]


@pytest.fixture(scope="module")
def reference_files(cli, large_options, tmp_path_factory):
    output_directory = tmp_path_factory.mktemp("reference_files") / "dataset"
    cli("generate", *large_options, "--workers", 1, "--out", output_directory, env=os.environ | {"PYTHONHASHSEED": "1"})
    return read_files(output_directory)


def test_items_are_in_hotpot_layout(dataset):
    items = json.loads((dataset / "train.json").read_bytes())
    assert len(items) == 480
    for item in items:
        assert list(item)[:7] == ["_id", "question", "answer", "type", "level", "supporting_facts", "context"]
        assert {"hop_type", "decomposition", "evidences", "evidence_ids", "answer_aliases", "sources"} <= item.keys()
        paragraphs = dict(item["context"])
        assert len(paragraphs) == 10
        support = "".join(paragraphs[title][index] for title, index in item["supporting_facts"])
        assert all(step["mention"] in support for step in item["decomposition"])


def test_two_workers_give_the_same_bytes_as_one(cli, large_options, reference_files, tmp_path):
    cli("generate", *large_options, "--workers", 2, "--out", tmp_path / "d", env=os.environ | {"PYTHONHASHSEED": "2"})
    assert read_files(tmp_path / "d") == reference_files


@pytest.mark.slow
def test_cluster_that_loses_a_worker_gives_the_same_bytes(cli, large_options, reference_files, tmp_path):
    with start_failing_cluster(tmp_path / "dask") as address:
        cli("generate", *large_options, "--scheduler", address, "--out", tmp_path / "d")
    assert read_files(tmp_path / "d") == reference_files


@pytest.mark.slow
def test_killed_run_preserves_the_previous_dataset_and_resumes(
    cli, starter_graph, large_options, reference_files, tmp_path
):
    output_directory = tmp_path / "d"
    cli("generate", "--graph", starter_graph, "--size", 20, *SMALL_MIX_FLAGS, "--out", output_directory)
    previous_files = read_files(output_directory)
    run_until_killed("*.part", 2, "generate", *large_options, "--workers", 1, "--out", output_directory)
    assert read_files(output_directory) == previous_files
    assert "Resumed" in cli("generate", *large_options, "--out", output_directory).stderr
    assert read_files(output_directory) == reference_files
    assert list(tmp_path.iterdir()) == [output_directory]


def test_full_disk_preserves_the_previous_dataset(cli, starter_graph, tmp_path):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    output_directory = tmp_path / "d"
    options = ["--graph", starter_graph, *SMALL_MIX_FLAGS, "--out", output_directory]
    cli("generate", *options, "--size", 20)
    previous_files = read_files(output_directory)
    result = cli("generate", *options, "--size", 500, status=1, preexec_fn=limit_file_size)
    assert result.stderr.count("\n") == 1
    assert read_files(output_directory) == previous_files


def test_different_seeds_give_different_questions(starter_graph, tmp_path):
    options = {"graph": starter_graph, "size": 50, "only": SMALL_MIX}
    first_ids, second_ids = (
        {question.id for question in acqad.generate(tmp_path / "d", seed=seed, **options)} for seed in (1, 2)
    )
    assert len(first_ids & second_ids) < 15


@pytest.mark.slow
def test_paper_preset_matches_the_papers_size_and_classes(cli, tmp_path):
    result = cli("generate", "--preset", "paper", "--out", tmp_path / "d")
    assert "distractors, balance, leakage" in result.stderr
    frame = acqad.Dataset(tmp_path / "d").frame()
    assert frame.question.nunique() == 118_841
    assert (frame.type == "bridge").sum() >= 2_985
    assert set(frame[frame.type == "comparison"].topic) == {"country", "city", "animal"}
    assert {"record_facts", "olympic_record_facts", "host_city_facts"} <= set(frame.hop_type)
    assert acqad.validate(tmp_path / "d").faults == {}


def test_exhausted_real_sample_gives_what_it_holds_and_says_so(real_graph, tmp_path, capsys):
    dataset = acqad.generate(tmp_path / "d", graph=real_graph, size=20_000)
    type_counts = Counter(question.type for question in dataset)
    assert type_counts.total() >= 10_000
    assert type_counts["bridge"] >= 1_000
    assert f"holds only {type_counts.total():,} of the 20,000" in capsys.readouterr().err


def test_real_sample_keeps_the_mix_within_its_supply(real_graph, tmp_path):
    dataset = acqad.generate(tmp_path / "d", graph=real_graph, size=1000)
    counts = [sum(each.type == "bridge" for each in dataset.questions(split)) for split in ("train", "dev", "test")]
    assert counts == [480, 60, 60]


def test_several_batches_give_the_same_bytes_on_any_number_of_workers(starter_graph, tmp_path, monkeypatch):
    monkeypatch.setattr("acqad.generators.pipeline.CANDIDATES_IN_A_BATCH", 500)
    monkeypatch.setattr("acqad.generators.pipeline.CANDIDATES_IN_A_TASK", 20)
    options = {"graph": starter_graph, "size": 1000}
    one, two = (read_files(acqad.generate(tmp_path / "d", workers=count, **options).path) for count in (1, 2))
    assert one == two


def test_one_query_file_defines_a_hop_type(starter_graph, tmp_path):
    (tmp_path / "birth_currency.rq").write_text(BIRTH_CURRENCY)
    dataset = acqad.generate(tmp_path / "d", graph=starter_graph, queries=tmp_path, only="birth_currency", size=500)
    questions = list(dataset)
    assert len(questions) >= 5
    with acqad.Graph(starter_graph) as graph:
        for question in questions:
            entity_id, expected = question.evidence_ids[0][0], []
            for property_id in ("P19", "P17", "P38"):
                [fact] = graph.entity(entity_id).facts[property_id]
                entity_id = fact.value
                expected.append(fact.text)
            assert [step.answer for step in question.decomposition] == expected
            assert "عملة" in question.question
    assert acqad.validate(dataset).faults == {}


def test_shortfall_is_reported(cli, starter_graph, tmp_path):
    result = cli("generate", "--graph", starter_graph, "--only", "maternal_grandfather", "--out", tmp_path / "d")
    question_count = sum(acqad.Dataset(tmp_path / "d").manifest.counts.values())
    assert f"only {question_count} of the 10,000" in result.stderr


def test_flags_override_the_config_file(cli, starter_graph, tmp_path):
    config = tmp_path / "إعدادات.toml"
    text = "Size = 9\nmulti-hop = 0.25\ndistractors = 3\nsplits = [2, 1, 1]\n\n[weights]\ncountry_choice = 100\n"
    config.write_text(text, encoding="utf-8-sig", newline="\r\n")
    cli("generate", "--graph", starter_graph, "--config", config, "--size", 200, "--out", tmp_path / "d")
    dataset = acqad.Dataset(tmp_path / "d")
    assert dataset.manifest.counts == {"train": 100, "dev": 50, "test": 50}
    assert sum(question.type == "bridge" for question in dataset) == pytest.approx(50, abs=3)
    assert dataset.manifest.hop_types["country_choice"] > 100
    assert {len(question.context) - len(question.sources) for question in dataset} == {3}


def test_twin_lacks_one_gold_paragraph(starter_graph, tmp_path):
    dataset = acqad.generate(tmp_path / "d", graph=starter_graph, size=300, unanswerable=True)
    by_id = {question.id: question for question in dataset}
    twins = [question for question in by_id.values() if question.twin_of]
    assert len(by_id) - len(twins) == 300
    assert len(twins) > 240
    for twin in twins:
        original = by_id[twin.twin_of]
        [(withheld_title, _)] = [paragraph for paragraph in original.context if paragraph not in twin.context]
        assert withheld_title in dict(original.supporting_facts)
        assert (twin.question, twin.answer, len(twin.context)) == (original.question, "noanswer", 10)
    assert acqad.validate(dataset).faults == {}


@pytest.fixture(scope="module")
def large_dataset(write_once, starter_graph):
    return write_once("large/dataset", "generate", "--graph", starter_graph, "--size", 1500)


def read_lines(directory):
    lines = (line.rstrip(b",") for name in DATASET_FILES[:3] for line in (directory / name).read_bytes().splitlines())
    return {json.loads(line)["_id"]: line for line in lines if line.startswith(b"{")}


def test_excluding_questions_preserves_the_bytes_of_other_items(starter_graph, large_dataset, tmp_path):
    before = read_lines(large_dataset)
    removed = list(before)[::100]
    (tmp_path / "marks.json").write_text(
        json.dumps({"format": "acqad-marks", "version": 1, "marks": dict.fromkeys(removed, "bad")})
    )
    after = read_lines(
        acqad.generate(tmp_path / "d", graph=starter_graph, size=1500, exclude=tmp_path / "marks.json").path
    )
    assert len(after) == 1500
    assert [question_id for question_id, line in before.items() if after.get(question_id) != line] == removed


def test_item_does_not_depend_on_the_size(dataset, large_dataset):
    small, large = read_lines(dataset), read_lines(large_dataset)
    common_ids = small.keys() & large.keys()
    assert len(common_ids) > 150
    assert [question_id for question_id in common_ids if small[question_id] != large[question_id]] == []


def test_size_far_beyond_the_graph_ends_when_the_graph_is_exhausted(cli, tmp_path):
    pages = {f"بلدة {number}": make_infobox("معلومات مدينة", المساحة=2**number) for number in range(12)}
    (tmp_path / "pages.xml").write_text(make_export(pages), encoding="utf-8")
    cli("build", tmp_path / "pages.xml", "--out", tmp_path / "graph")
    result = cli("generate", "--graph", tmp_path / "graph", "--size", 100_000_000, "--out", tmp_path / "d", timeout=120)
    assert "of the 100,000,000 questions" in result.stderr
    manifest = acqad.Dataset(tmp_path / "d").manifest
    # Each area is twice the last, and only those at most two steps apart are close enough to compare.
    assert manifest.hop_types["city_choice"] == 11 + 10
    assert manifest.dropped["distant_values"] > 0


def interrupt_after_two_parts(monkeypatch):
    rendered_tasks = []

    def render_until_interrupted(task):
        if len(rendered_tasks) == 2:
            raise KeyboardInterrupt
        rendered_tasks.append(task)
        return render_part(task)

    monkeypatch.setattr("acqad.generators.pipeline.render_part", render_until_interrupted)


@pytest.mark.parametrize("fault", ["empty part", "truncated part", "code update"])
@pytest.mark.slow
def test_resumed_run_discards_corrupt_or_stale_parts(starter_graph, tmp_path, monkeypatch, capsys, fault):
    options = {"graph": starter_graph, "size": 200, "only": SMALL_MIX}
    expected = read_files(acqad.generate(tmp_path / "expected", **options).path)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        interrupt_after_two_parts(patch)
        acqad.generate(tmp_path / "d", **options)
    part = next(tmp_path.glob(".d.*/*/*.part"))
    if fault == "code update":
        monkeypatch.setattr("acqad.runtime.checkpoints.compute_code_fingerprint", lambda: "another version")
    else:
        part.write_bytes(part.read_bytes()[: 0 if fault == "empty part" else 500])
    assert read_files(acqad.generate(tmp_path / "d", **options).path) == expected
    assert ("Discarding" if fault == "code update" else "reused 1 finished") in capsys.readouterr().err


def test_graph_that_is_rebuilt_during_a_run_does_not_change_the_dataset(starter_graph, tmp_path, monkeypatch):
    graph = shutil.copytree(starter_graph, tmp_path / "graph")
    options = {"graph": graph, "size": 200, "only": SMALL_MIX}
    expected = read_files(acqad.generate(tmp_path / "expected", **options).path)
    (tmp_path / "مصر.wiki").write_text("مصر دولة في أفريقيا.", encoding="utf-8")

    def rebuild_and_render(task):
        if acqad.Graph(graph).manifest.starter:
            subprocess.run(
                [sys.executable, "-P", "-m", "acqad", "build", tmp_path / "مصر.wiki", "--out", graph], check=True
            )
        return render_part(task)

    monkeypatch.setattr("acqad.generators.pipeline.render_part", rebuild_and_render)
    assert read_files(acqad.generate(tmp_path / "d", **options).path) == expected


def test_iri_with_a_comma_gives_questions(cli, shared, tmp_path):
    cli("build", shared / "cases/faults/iri_with_comma/comma.ttl", "--out", tmp_path / "graph")
    cli("generate", "--graph", tmp_path / "graph", "--size", 50, "--out", tmp_path / "d")
    assert any("," in subject for question in acqad.Dataset(tmp_path / "d") for subject, _, _ in question.evidence_ids)


@pytest.mark.parametrize("style", ["prose", "infobox"])
def test_evidence_setting_selects_the_style_of_gold_paragraphs(starter_graph, tmp_path, style):
    dataset = acqad.generate(tmp_path / "d", graph=starter_graph, size=200, evidence=style)
    assert {source.origin == "lead" for question in dataset for source in question.sources} == {style == "prose"}


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--graph", "nowhere"], "nowhere: no such graph"),
        (["--queries", "nowhere"], "nowhere: no such directory"),
        (["--config", "nowhere.toml"], "nowhere.toml: No such file"),
        (["--only", "birthplace_fact"], "did you mean birthplace_facts?"),
        (["--weight", "birthplace_fact=2"], "did you mean birthplace_facts?"),
        (["--weight", "birthplace_facts"], "write it like"),
        (["--size", "0"], "size: Expected `int` >= 1"),
        (["--splits", "80,20"], "splits: give three ratios"),
        (["--only", "city_choice", "--multi-hop", "1"], "every chosen hop type a share of 0"),
        (["--splits", "0,0,0"], "all three are 0"),
        (["--multi-hop", "60"], "multi_hop: Expected `float` <= 1"),
        (["--only", "capital_facts"], "no question could be made, as every candidate was dropped"),
    ],
)
def test_invalid_option_gives_a_one_line_error_and_no_output(cli, tmp_path, args, message):
    result = cli("generate", *args, "--out", "d", status=1, cwd=tmp_path)
    assert message in result.stderr
    assert result.stderr.count("\n") == 1
    assert list(tmp_path.iterdir()) == []


def test_directory_with_other_files_is_not_replaced(cli, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "holds notes.txt" in cli("generate", "--size", 5, "--out", tmp_path, status=1).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_arabic_is_printed_in_any_locale(cli, tmp_path):
    ascii_environment = os.environ | {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONIOENCODING": "ascii",
    }
    assert (
        "؟"
        in cli("generate", "--size", 5, "--only", "city_choice", "--out", tmp_path / "d", env=ascii_environment).stdout
    )
