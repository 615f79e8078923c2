"""The manual's examples run as written. A `sh` block is run; a `console` block needs the network or a user's files."""

import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

import acqad
from acqad.authoring import preview_questions
from acqad.cli.application import create_application
from acqad.dataset.record import DatasetManifest, Question, Reasoning
from acqad.dataset.rejections import Reason

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read_page(page):
    return (ROOT / page).read_text(encoding="utf-8")


def read_blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", read_page(page))


def read_samples(page):
    """Return the quoted questions of `page`, each with its answer."""
    return re.findall(r"> (.+؟) \*\*(.+)\*\*", read_page(page))


def read_table_keys(page, heading):
    """Return the code spans in the first column of the tables under `heading`."""
    section = read_page(page).partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return {key for cell in re.findall(r"(?m)^\| (`[^|]+)", section) for key in re.findall(r"`(\w+)`", cell)}


def is_generated(sample, hop_type):
    """Whether `hop_type` gives a question with the anchors and the answer of `sample`. The seed chooses the wording."""
    text, answer = sample
    questions, _ = preview_questions(hop_type, size=100_000)
    return any(each.answer == answer and all(name in text for name in each.anchors) for each in questions)


def run_shell_blocks(page, directory):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["sh", "-ec", "".join(read_blocks(page, "sh"))]
    result = subprocess.run(
        command, cwd=directory, env=os.environ | {"PATH": path}, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def run_blocks_in_process(cli, page, directory):
    """As `run_shell_blocks`, but only the lines between the `acqad` commands start a process."""
    outputs = []
    for part in re.split(r"(?m)^(acqad .*)\n", "".join(read_blocks(page, "sh"))):
        if part.startswith("acqad "):
            outputs.append(cli(*shlex.split(part, comments=True)[1:], cwd=directory).stdout)
        elif part:
            outputs.append(subprocess.check_output(["sh", "-ec", part], cwd=directory, encoding="utf-8"))
    return "".join(outputs)


def iterate_commands(group, name="acqad"):
    yield name, group
    for word, command in getattr(group, "commands", {}).items():
        yield from iterate_commands(command, f"{name} {word}")


def test_readme_commands_write_a_valid_dataset(tmp_path, monkeypatch):
    monkeypatch.delenv("LOKY_MAX_CPU_COUNT")
    assert "No faults" in run_shell_blocks("README.md", tmp_path)
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"dataset", "report.html", "predictions.json", "hf"}


def test_readme_question_is_in_the_starter_wiki():
    [sample] = read_samples("README.md")
    assert is_generated(sample, Path("author_birth_country_facts"))


def test_arabic_quick_start_commands_succeed(cli, tmp_path):
    assert "birth_country_facts" in run_blocks_in_process(cli, "docs/quick-start.ar.md", tmp_path)
    assert (tmp_path / "out/report.html").exists()


def test_hop_type_examples_pass_the_check_and_give_questions(cli, tmp_path):
    (queries := tmp_path / "my-queries").mkdir()
    names = ("birth_currency", "player_area", "neighbour_capital", "between_years", "grandfather")
    for name, text in zip(names, read_blocks("docs/hop-types.md", "sparql"), strict=True):
        (queries / f"{name}.rq").write_text(text, encoding="utf-8")
    run_blocks_in_process(cli, "docs/hop-types.md", tmp_path)
    assert acqad.Dataset(tmp_path / "out/currencies").manifest.hop_types == {"birth_currency": 5}
    assert len(list(queries.iterdir())) == len(names) + 5
    assert is_generated(read_samples("docs/hop-types.md")[1], queries / "neighbour_capital.rq")


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("Fields", {*Question.__struct_encode_fields__, *Reasoning.__struct_fields__}),
        ("The manifest", {*DatasetManifest.__struct_fields__, "files"}),
        ("Why candidates are dropped", set(Reason)),
    ],
)
def test_dataset_tables_list_every_key(heading, expected):
    assert read_table_keys("docs/dataset.md", heading) == expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_source_paths_exist(page):
    paths = re.findall(r"`((?:acqad|kg|queries|generators|exporters|tests|benchmarks)/[\w./-]*)`", read_page(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_review_walkthrough_rejects_a_fact_and_reproduces_the_dataset(cli, tmp_path):
    assert "Q262 P2046 2381741" in run_blocks_in_process(cli, "docs/review.md", tmp_path)
    assert (tmp_path / "out/copy/applied-marks.json").exists()


def test_config_example_sets_the_split_sizes(tmp_path):
    (tmp_path / "config.toml").write_text(*read_blocks("docs/dataset.md", "toml"))
    counts = acqad.generate(tmp_path / "d", config=tmp_path / "config.toml").manifest.counts
    assert counts == {"train": 1400, "dev": 300, "test": 300}


def test_python_example_prints_a_score_and_a_count(tmp_path, monkeypatch, capsys):
    [example] = read_blocks("docs/python.md", "python")
    (tmp_path / "example.py").write_text(example, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    runpy.run_path("example.py")
    *_, score, countries = capsys.readouterr().out.splitlines()
    assert 0 < float(score) < 30
    assert int(countries) >= 190


@pytest.mark.parametrize(
    ("name", "command"),
    list(iterate_commands(get_command(create_application()))),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_command_has_an_example_and_is_in_the_manual(name, command):
    assert re.search(rf"Examples?:\s+.*{name}", command.help, re.DOTALL)
    assert any(name in read_page(page) for page in PAGES)


def test_manual_names_every_flag_and_its_examples_use_no_other():
    commands = dict(iterate_commands(get_command(create_application())))
    flags = {name: {flag for each in command.params for flag in each.opts} for name, command in commands.items()}
    manual = "\n".join(map(read_page, PAGES))
    assert {flag for flag in set().union(*flags.values()) if flag[:2] == "--"} <= set(re.findall(r"--[\w-]+", manual))
    for line in re.findall(r"(?m)^acqad .*", manual):
        name = max((name for name in commands if line.startswith(name)), key=len)
        assert set(re.findall(r" (--[\w-]+)", line)) <= flags[name], line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)", read_page(page)):
        file = page.parent / target if target else page
        assert file.exists(), target
        if heading:
            titles = re.findall(r'(?m)^(?:#+ |<a id=")([^"\n]+)', read_page(file))
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
