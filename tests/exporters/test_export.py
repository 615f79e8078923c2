"""Behaviour common to all export formats."""

from typing import get_args

import pytest
import yaml
from msgspec.structs import replace

from acqad.exporters import ExportFormat, export
from acqad.runtime.errors import AcqadError
from tests.support.exports import load_json
from tests.support.records import BRIDGE, LARGER, SPLITS, YES_NO, write_dataset

every_format = pytest.mark.parametrize("format", get_args(ExportFormat))


def read_directory(directory):
    return {path.relative_to(directory): path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def read_card(directory):
    _, header, text = (directory / "README.md").read_text(encoding="utf-8").split("---\n", 2)
    return yaml.safe_load(header), text


@every_format
def test_export_command_prints_files_and_omissions(cli, small_dataset, output_directory, format):
    result = cli("export", small_dataset, "--format", format, "--out", output_directory)
    manifest = load_json(output_directory / "manifest.json")
    assert result.stdout.splitlines() == [
        f"{output_directory / name}\t{count}" for name, count in manifest["written"].items()
    ]
    assert result.stderr.splitlines() == manifest["notes"]
    assert ("cannot hold" in result.stderr) == (format not in ("hotpot", "hf"))
    assert all(note in read_card(output_directory)[1] for note in manifest["notes"])

    first = read_directory(output_directory)
    export(small_dataset, format, output_directory)
    assert read_directory(output_directory) == first


@every_format
@pytest.mark.parametrize("name", ["hotpot-distractor-200", "2wiki-164", "hotpot-dev-distractor-hf-layout"])
def test_external_file_is_exported_with_unknown_licence(shared, output_directory, name, format):
    result = export(shared / f"data/qa/{name}.json.gz", format, output_directory)
    assert max(result.written.values()) >= 75
    assert read_card(output_directory)[0]["license"] == "unknown"


@every_format
def test_export_accepts_empty_splits(tmp_path, output_directory, format):
    result = export(write_dataset(tmp_path / "d", {"train": [], "dev": [BRIDGE], "test": []}), format, output_directory)
    assert max(result.written.values()) > 0


@every_format
def test_failed_export_preserves_previous_output(small_dataset, output_directory, format):
    export(small_dataset, format, output_directory)
    first = read_directory(output_directory)
    (small_dataset / "test.json").write_bytes((small_dataset / "test.json").read_bytes()[:-200])
    with pytest.raises(AcqadError, match=r"test\.json: .*truncated"):
        export(small_dataset, format, output_directory)
    assert read_directory(output_directory) == first


@pytest.mark.parametrize(("format", "name"), [("csv", "mine.txt"), ("beir", "qrels/mine.tsv"), ("hf", "harness/mine")])
def test_export_never_replaces_user_files(small_dataset, output_directory, format, name):
    export(small_dataset, format, output_directory)
    (output_directory / name).write_text("mine")
    with pytest.raises(AcqadError, match=f"holds {name}, which this command did not write"):
        export(small_dataset, format, output_directory)
    assert (output_directory / name).read_text() == "mine"


def test_export_ignores_file_manager_metadata_in_subdirectories(small_dataset, output_directory):
    first = export(small_dataset, "beir", output_directory)
    (output_directory / "qrels" / ".DS_Store").touch()
    assert export(small_dataset, "beir", output_directory) == first


def test_export_rejects_invalid_arguments_and_datasets(cli, small_dataset, tmp_path, output_directory):
    assert (
        "holds the dataset"
        in cli("export", small_dataset, "--format", "hotpot", "--out", small_dataset, status=1).stderr
    )
    with pytest.raises(AcqadError, match="no export format named xml; choose from hotpot, hf"):
        export(small_dataset, "xml", output_directory)
    with pytest.raises(AcqadError, match="for the hotpot and hf formats"):
        export(small_dataset, "squad", output_directory, original_fields=True)
    with pytest.raises(AcqadError, match="two questions have the id bridge"):
        export(write_dataset(tmp_path / "twice", {"train": [BRIDGE], "dev": [BRIDGE]}), "beir", output_directory)
    with pytest.raises(AcqadError, match="no questions to export"):
        export(write_dataset(tmp_path / "empty", {"train": []}), "hf", output_directory)
    assert not output_directory.exists()


def test_english_yes_no_keeps_a_name_that_is_spelled_as_no(tmp_path, output_directory):
    dataset = write_dataset(tmp_path / "d", {"dev": [YES_NO, replace(LARGER, answer="لا")]})
    export(dataset, "hotpot", output_directory, english_yes_no=True)
    assert [item["answer"] for item in load_json(output_directory / "dev.json")] == ["no", "لا"]


@pytest.mark.parametrize("index", [2**40, 2**70])
def test_index_that_parquet_cannot_hold_names_its_question(tmp_path, output_directory, index):
    dataset = write_dataset(tmp_path / "d", {"dev": [LARGER, replace(BRIDGE, supporting_facts=[("طنطا", index)])]})
    with pytest.raises(AcqadError, match="question bridge: an index or a revision is too large"):
        export(dataset, "hf", output_directory)


def test_split_option_exports_only_that_split(cli, small_dataset, output_directory):
    assert (
        cli("export", small_dataset, "--format", "hotpot", "--split", "dev", "--out", output_directory).stdout
        == f"{output_directory / 'dev.json'}\t3\n"
    )


@pytest.mark.parametrize(
    ("starter", "licence", "credits"),
    [
        (True, "cc-by-4.0", ["not Wikipedia's", "GeoNames", "CC BY 4.0", "CLDR", "Wikidata"]),
        (False, "cc-by-sa-4.0", ["Arabic Wikipedia", "its contributors", "CC BY-SA 4.0", "Wikidata", "CC0"]),
    ],
)
def test_the_card_has_the_licence_settings_and_statistics(tmp_path, output_directory, starter, licence, credits):
    export(write_dataset(tmp_path / "d", starter=starter), "hf", output_directory)
    header, text = read_card(output_directory)
    assert (header["license"], header["language"], header["size_categories"]) == (licence, ["ar"], ["n<1K"])
    assert [credit for credit in credits if credit not in text] == []
    assert {"| seed | 0 |", "| dev | 3 |", "| compare | 0 | 1 | 1 |"} <= set(text.splitlines())


def test_names_stay_text_in_the_card(tmp_path, output_directory):
    export(
        write_dataset(tmp_path / "d", SPLITS | {"dev": [replace(BRIDGE, hop_type="<b>|[x](y)\n#")]}),
        "csv",
        output_directory,
    )
    assert r"| &lt;b&gt;\|\[x\](y) # | 0 | 1 | 0 |" in read_card(output_directory)[1]
