"""The settings that choose a benchmark: hop counts, anchor filters and presets."""

import json
import typing
from itertools import count

import pytest

import acqad
from acqad.api import GenerateOptions
from acqad.cli.generate import Preset
from acqad.generators.settings import list_presets, resolve_settings
from acqad.runtime.errors import AcqadError
from tests.support.hop_types import SMALL_MIX

EGYPTIAN_ANCHORS = "SELECT ?anchor WHERE { ?anchor wdt:P17|wdt:P27 wd:Q79 }  # مصر\n"


@pytest.fixture
def generate(starter_graph, tmp_path):
    numbers = count()
    return lambda **options: acqad.generate(tmp_path / f"dataset{next(numbers)}", graph=starter_graph, **options)


def count_hops(question):
    return len({title for title, _ in question.supporting_facts})


def collect_anchor_ids(dataset):
    return {node.id for question in dataset for node in question.reasoning.nodes if node.role == "anchor"}


def read_files(dataset):
    return {path.name: path.read_bytes() for path in dataset.path.iterdir()}


@pytest.mark.parametrize(
    ("options", "expected"),
    [({"max_hops": 2}, {2}), ({"min_hops": 3, "max_hops": 3}, {3}), ({"min_hops": 4}, {4, 5, 6})],
)
def test_hop_bounds_count_gold_paragraphs(generate, options, expected):
    dataset = generate(size=200, **options)
    assert min(expected) in set(map(count_hops, dataset)) <= expected
    assert {question.type for question in dataset} == {"bridge", "comparison"}


def test_hard_preset_gives_long_prose_chains_among_twenty_paragraphs(generate):
    dataset = generate(preset="hard", size=100)
    assert {len(question.context) for question in dataset} == {20}
    assert min(map(count_hops, dataset)) == 3
    assert {source.origin for question in dataset for source in question.sources} == {"lead"}
    assert "paragraph_count" not in acqad.validate(dataset).faults


def test_flags_win_over_the_config_file_and_that_over_the_preset(tmp_path):
    (config := tmp_path / "c.toml").write_text('preset = "hard"\nmin-hops = 4\ndistractors = 5\nmax_hops = 9')
    settings = resolve_settings({"max_hops": 5, "paragraphs": 30}, config)
    assert (settings.evidence, settings.min_hops, settings.max_hops) == ("prose", 4, 5)
    assert (settings.paragraphs, settings.distractors) == (30, None)


def test_command_and_api_list_every_preset_file():
    api_names = typing.get_args(typing.get_type_hints(GenerateOptions)["preset"])
    assert list(Preset) == list(api_names) == list_presets()


def test_class_name_selects_the_anchors(generate):
    dataset = generate(anchor_filter="Animal", size=60)
    assert {question.topic for question in dataset} == {"animal"}


def test_arab_world_filter_selects_arab_states_and_no_others(generate):
    anchor_ids = collect_anchor_ids(generate(anchor_filter="arab-world", only=["country_choice"], size=300))
    assert {"Q79", "Q262"} & anchor_ids
    assert 10 < len(anchor_ids) <= 22
    assert "Q142" not in anchor_ids


def test_long_tail_filter_omits_entities_that_facts_refer_to(generate):
    dataset = generate(anchor_filter="long-tail", only=["country_facts", "country_choice"], size=100)
    assert {question.hop_type for question in dataset} == {"country_facts"}


def test_filter_file_beside_a_config_is_reproduced_without_the_file(generate, tmp_path):
    (query := tmp_path / "egypt.rq").write_text(EGYPTIAN_ANCHORS, encoding="utf-8-sig", newline="\r\n")
    (config := tmp_path / "c.toml").write_text('anchor_filter = "egypt.rq"\nsize = 20\nonly = "country_facts"')
    original = generate(config=config)
    assert {question.evidence_ids[0][2] for question in original} == {"Q79"}
    assert read_files(generate(anchor_filter=query, size=20, only="country_facts")) == read_files(original)
    query.unlink()
    assert read_files(generate(from_manifest=original)) == read_files(original)


def test_config_file_names_a_disjoint_dataset_and_the_manifest_has_no_path(generate, tmp_path):
    benchmark = generate(size=40, only=SMALL_MIX)
    (config := tmp_path / "c.toml").write_text(
        f'disjoint_from = "{benchmark.path.name}"\nsize = 40\nonly = {json.dumps(SMALL_MIX)}'
    )
    dataset = generate(config=config)
    facts, benchmark_facts = ({fact for each in some for fact in each.evidence_ids} for some in (dataset, benchmark))
    assert facts.isdisjoint(benchmark_facts)
    assert benchmark.path.name not in json.dumps(dataset.manifest.settings)
    assert read_files(generate(from_manifest=dataset, disjoint_from=benchmark)) == read_files(dataset)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"min_hops": 5}, "--min-hops 5 excludes"),
        ({"anchor_filter": "river"}, "--anchor-filter river selects"),
        ({"evidence": "prose", "only": "capital_facts", "size": 300}, "--evidence prose rejected"),
        ({"only": "highest_point_elevation"}, "--only selects 1 hop type"),
    ],
)
def test_shortfall_names_the_limiting_setting(generate, capsys, options, expected):
    try:
        generate(**options)
    except AcqadError as error:
        message = str(error)
    else:
        message = capsys.readouterr().err
    assert expected in message


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"preset": "hard", "max_hops": 2}, "max_hops 2 is less than min_hops 3 of the preset hard"),
        ({"preset": "../hard"}, "no preset is named"),
        ({"max_hops": 1}, "max_hops: Expected `int` >= 2"),
        ({"anchor_filter": "arabworld"}, "did you mean arab-world"),
        ({"anchor_filter": "missing.rq"}, "missing.rq: No such file"),
        ({"anchor_query": "SELECT ?a ?b { ?a wdt:P17 ?b }"}, r"must SELECT the variable \?anchor"),
        ({"anchor_query": "ASK { ?anchor wdt:P17 ?b }"}, r"must SELECT the variable \?anchor"),
        ({"anchor_query": "SELECT ?anchor { ?anchor wdt:P17 wd:Q0 }"}, "selects no entity"),
        ({"anchor_query": "SELECT ?anchor { ?anchor"}, "not valid SPARQL"),
    ],
)
def test_invalid_choice_is_refused_and_writes_nothing(generate, tmp_path, options, expected):
    with pytest.raises(AcqadError, match=expected):
        generate(**options)
    assert list(tmp_path.iterdir()) == []
