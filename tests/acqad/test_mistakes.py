"""Common user mistakes are either handled, or give a one-line error with the cause and a hint."""

import json
import os
import re
import unicodedata
from pathlib import Path

import pytest

import acqad
from acqad import authoring
from acqad.generators.settings import resolve_settings
from acqad.queries.lexicon import Lexicon
from acqad.runtime.checkpoints import open_checkpoint_directory
from tests.support.hop_types import SMALL_MIX_FLAGS

LEXICON_DOCS = (Path(__file__).parents[2] / "docs/lexicon.md").read_text(encoding="utf-8")
MUSEUM_LEXICON = re.search(r"(?s)```yaml\n(.*?)```", LEXICON_DOCS)[1]
VISITOR_COUNTS = {"الخزف": 120_000, "النسيج": 45_000, "الزجاج": 900_000, "الخشب": 7000}
MOTHER_QUERY = "#+ weight: 2\nSELECT * { ?anchor wdt:P25 ?mother . ?mother wdt:P569 ?answer }"


def write_files(directory, files):
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text, encoding="utf-8")
    return directory


def build_museum_graph(tmp_path, lexicon=MUSEUM_LEXICON, page_count=4):
    pages = {
        f"متحف {name}.wiki": f"{{{{صندوق معلومات متحف\n| زوار = {visitors}\n}}}}\nمتحف صغير."
        for name, visitors in list(VISITOR_COUNTS.items())[:page_count]
    }
    queries = write_files(tmp_path / "built-with", {"m.yaml": lexicon}) if lexicon else None
    return acqad.build(write_files(tmp_path / "pages", pages), tmp_path / "graph", queries=queries).path


@pytest.mark.parametrize(
    ("build_lexicon", "generate_lexicon", "message"),
    [
        (
            None,
            MUSEUM_LEXICON,
            "built without class museum, property visitors as now written; build it again with --queries",
        ),
        (
            MUSEUM_LEXICON,
            MUSEUM_LEXICON.replace("kind: count", "kind: number"),
            "built without property visitors as now written",
        ),
        (MUSEUM_LEXICON, None, "built with your own class museum, property visitors; pass the same --queries"),
    ],
    ids=["added", "changed", "forgotten"],
)
def test_graph_built_with_a_different_lexicon_is_rejected(tmp_path, build_lexicon, generate_lexicon, message):
    options = {
        "graph": build_museum_graph(tmp_path, build_lexicon),
        "queries": generate_lexicon and write_files(tmp_path / "q", {"m.yaml": generate_lexicon}),
    }
    with pytest.raises(acqad.AcqadError, match=message):
        acqad.generate(tmp_path / "d", **options)
    with pytest.raises(acqad.AcqadError, match=message):
        authoring.preview_questions(Path("other_choice"), **options)


def test_changed_wording_in_a_lexicon_subdirectory_needs_no_rebuild(tmp_path):
    queries = write_files(tmp_path / "q", {"lexicon/m.yml": MUSEUM_LEXICON.replace("زوارًا", "روادًا")})
    dataset = acqad.generate(tmp_path / "d", graph=build_museum_graph(tmp_path), queries=queries, distractors=2)
    assert any("روادًا" in question.question for question in dataset)


def test_small_or_empty_graph_gives_an_error_with_a_hint(tmp_path):
    with pytest.raises(acqad.AcqadError, match=r"it holds no facts; build it from infoboxes"):
        acqad.generate(tmp_path / "d", graph=build_museum_graph(tmp_path, None, 3))
    with pytest.raises(acqad.AcqadError, match=r"too few paragraphs.*Build a graph of more pages"):
        acqad.generate(
            tmp_path / "d", graph=build_museum_graph(tmp_path, page_count=3), queries=tmp_path / "built-with"
        )


@pytest.mark.parametrize(
    ("name", "queries_path", "message"),
    [
        ("notes.md", ".", "holds no .rq or .yaml file"),
        ("mine.rq.txt", ".", "rename it mine.rq"),
        ("mine.rq", "mine.rq", "a file; name its directory"),
    ],
)
def test_queries_path_without_loadable_files_is_rejected(tmp_path, name, queries_path, message):
    with pytest.raises(acqad.AcqadError, match=message):
        acqad.generate(tmp_path / "d", queries=write_files(tmp_path, {name: MOTHER_QUERY}) / queries_path)


def test_check_accepts_a_lexicon_file_and_lists_valid_values(tmp_path):
    assert authoring.check_files([write_files(tmp_path, {"m.yaml": MUSEUM_LEXICON}) / "m.yaml"]) == (0, [])
    write_files(tmp_path, {"m.yaml": MUSEUM_LEXICON.replace("location", "place")})
    _, [error] = authoring.check_files([tmp_path / "m.yaml"])
    assert "m.yaml:10: answer_type cannot be place; use one of location, org" in error


@pytest.mark.parametrize("space", ["\u00a0", "\u200f ", " \u202b"])
def test_invisible_characters_in_authored_files_are_ignored(tmp_path, space):
    files = {"m.yaml": MUSEUM_LEXICON, "mine.rq": MOTHER_QUERY, "c.toml": "size = 9"}
    plain = write_files(tmp_path / "plain", files)
    marked = write_files(tmp_path / "marked", {name: text.replace(" ", space) for name, text in files.items()})
    assert Lexicon(marked).properties == Lexicon(plain).properties
    assert authoring.check_files([marked]) == (1, [])
    assert resolve_settings({}, marked / "c.toml").size == 9


def test_hop_type_name_matches_across_unicode_normalization_forms(tmp_path):
    queries = write_files(tmp_path, {unicodedata.normalize("NFD", "الأم.rq"): MOTHER_QUERY.replace("P25", "P22")})
    assert acqad.generate(tmp_path / "d", graph="starter", queries=queries, only="الأم", size=2).manifest.hop_types == {
        "الأم": 2
    }


def test_weight_flag_preserves_other_weights_of_the_config_file(tmp_path):
    config = write_files(tmp_path, {"c.toml": "[weights]\na = 0\nb = 2"}) / "c.toml"
    assert resolve_settings({"weights": {"b": "3"}}, config).weights == {"a": 0, "b": 3}


@pytest.mark.parametrize(
    ("version", "bad_marks", "warning"),
    [
        (1, {"of-another-dataset": "bad"}, "These matched no question: 'of-another-dataset'"),
        (2, {"0123456789abcdef": {"mark": "bad"}}, "No question that is marked bad came up"),
    ],
)
def test_generate_warns_about_inputs_without_effect(cli, tmp_path, version, bad_marks, warning):
    marks = json.dumps({"format": "acqad-marks", "version": version, "marks": bad_marks})
    write_files(tmp_path, {"q/mine.rq": MOTHER_QUERY.replace("}", "FILTER (false) }"), "marks.json": marks})
    options = ["--size", 20, "--only", "mine", *SMALL_MIX_FLAGS]
    stderr = cli("generate", "--queries", "q", "--exclude", "marks.json", *options, "--out", "d", cwd=tmp_path).stderr
    assert "Your hop type mine gave no question" in stderr
    assert warning in stderr
    assert "With no --graph, the questions are from the starter wiki" in stderr


def test_source_directory_passed_as_graph_suggests_build(tmp_path):
    with pytest.raises(acqad.AcqadError, match=r"not an acqad graph.*`acqad build` makes one"):
        acqad.generate(tmp_path / "d", graph=write_files(tmp_path / "pages", {"مصر.wiki": "دولة."}))


def test_undecodable_file_name_gives_an_error_with_a_hint(cli, tmp_path):
    page = write_files(tmp_path, {"مصر.wiki": "دولة في أفريقيا."}) / "مصر.wiki"
    ascii_environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "is not ascii text; set PYTHONUTF8=1" in cli("inspect", "page", page, env=ascii_environment, status=1).stderr
    page = page.rename(tmp_path / os.fsdecode("مصر.wiki".encode("cp1256")))
    assert "is not utf-8 text; write it in UTF-8" in cli("build", page, "--out", tmp_path / "g", status=1).stderr


def test_interrupt_message_names_the_checkpoint_directory(tmp_path, capsys):
    with pytest.raises(KeyboardInterrupt), open_checkpoint_directory(tmp_path / "out", "key") as checkpoint_directory:
        (checkpoint_directory / "shard").touch()
        raise KeyboardInterrupt
    assert f"Run the same command to resume, or delete {checkpoint_directory.parent}." in capsys.readouterr().err


def test_version_flag_prints_the_version(cli):
    assert re.fullmatch(r"acqad \d+\.\d+\.\d+\n", cli("--version").stdout)


def test_splits_parameter_accepts_a_single_string(dataset, tmp_path):
    acqad.export(dataset, "csv", tmp_path / "csv", splits="dev")
    assert [path.name for path in (tmp_path / "csv").glob("*.csv")] == ["dev.csv"]
    assert acqad.evaluate(dataset, dataset / "dev.json", splits="dev").splits == ["dev"]
