"""Guarantee 5: which of a graph's candidates a dataset takes."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

import acqad
from acqad.generators import selection
from acqad.generators.mining import matching, sampling
from acqad.generators.ordering import CandidateOrderer
from acqad.generators.settings import Settings
from acqad.queries.compiler import read_hop_type
from acqad.queries.lexicon import Lexicon
from tests.support.sources import CITY, COUNTRY, HUMAN, build_test_graph, make_item, make_name, make_quantity

SQUARE_KILOMETRE = "Q712226"
TOWN_COUNT, DEATH_PLACE_COUNT, SMALL_COUNTRY_COUNT = 60, 20, 6


def make_place(number, class_id, **claims):
    name, area = make_name(number), make_quantity(101 + 7 * number, SQUARE_KILOMETRE)
    return make_item(f"Q{1000 + number}", name, name, P31=class_id, P2046=area, **claims)


def make_person(number, **claims):
    name = f"سالم {make_name(1000 + number)}"
    return make_item(f"Q{2000 + number}", name, name, P31=HUMAN, P21="Q6581097", **claims)


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    """Someone was born in each town, and someone died in a few. One country has all but a few of the towns."""
    countries = [make_place(TOWN_COUNT + number, COUNTRY) for number in range(1 + SMALL_COUNTRY_COUNT)]
    towns = [
        make_place(number, CITY, P17=countries[min(number, SMALL_COUNTRY_COUNT)]["id"]) for number in range(TOWN_COUNT)
    ]
    people = [make_person(number, P19=town["id"]) for number, town in enumerate(towns)]
    people += [make_person(TOWN_COUNT + number, P20=towns[-1 - number]["id"]) for number in range(DEATH_PLACE_COUNT)]
    return build_test_graph(tmp_path_factory.mktemp("towns"), items=[*countries, *towns, *people])


@pytest.fixture
def queries(tmp_path):
    (directory := tmp_path / "queries").mkdir()
    for name, property_id in {"born": "P19", "died": "P20", "located": "P17"}.items():
        query = f"SELECT * WHERE {{ ?anchor wdt:{property_id} ?place . ?place wdt:P2046 ?answer }}"
        (directory / f"{name}.rq").write_text(query, encoding="utf-8")
    return directory


def generate_questions(graph, queries, size, only, seed=0):
    options = {"size": size, "only": only, "seed": seed, "multi_hop": 1, "splits": [1, 0, 0], "workers": 1}
    return list(acqad.generate(queries.with_name("dataset"), graph=graph, queries=queries, **options))


@pytest.mark.parametrize("seed", range(3))
def test_hop_type_with_fewer_facts_takes_the_shared_ones(graph, queries, seed):
    questions = generate_questions(graph, queries, 2 * DEATH_PLACE_COUNT, ["born", "died"], seed)
    assert len({question.evidence_ids[-1] for question in questions}) == 2 * DEATH_PLACE_COUNT
    assert Counter(question.hop_type for question in questions) == dict.fromkeys(("born", "died"), DEATH_PLACE_COUNT)


def test_first_block_has_the_facts_of_rare_values(graph, queries, monkeypatch):
    monkeypatch.setattr(matching, "FIRST_BLOCK_SIZE", SMALL_COUNTRY_COUNT)
    monkeypatch.setattr(sampling, "MIN_DIVIDED_STRATUM_SIZE", TOWN_COUNT)
    monkeypatch.setattr(sampling, "MAX_FACTS_OF_RARE_VALUE", 1)
    [question] = generate_questions(graph, queries, 1, ["located"])
    countries = {make_name(TOWN_COUNT + number) for number in range(1 + SMALL_COUNTRY_COUNT)}
    assert sum(title.partition(" (")[0] in countries for title, _ in question.context) == len(question.context) // 2


def test_sparse_hop_type_is_searched_further_if_no_other_fills_the_size(graph, queries, monkeypatch):
    monkeypatch.setattr(matching, "FIRST_BLOCK_SIZE", 8)
    monkeypatch.setattr(selection, "ANCHORS_PER_CANDIDATE", 0.01)
    assert len(generate_questions(graph, queries, TOWN_COUNT, ["born"])) == TOWN_COUNT


@pytest.mark.parametrize(("split", "expected_count"), [(0, 10), (1, 0), (2, 0)])
def test_dev_and_test_take_candidates_that_lack_rivals_last(queries, split, expected_count):
    """Each of two hop types has 20 unused facts, and every candidate of the second lacks one rival."""
    numbers, hop_type_numbers = np.arange(40), np.arange(40) // 20
    facts = SimpleNamespace(subject=numbers, list_start=numbers)
    workspace = SimpleNamespace(index=SimpleNamespace(facts=facts), settings=Settings())
    hop_types = [read_hop_type(queries / f"{name}.rq", Lexicon()) for name in ("born", "died")]
    columns = {"key": numbers, "final_fact": numbers, "split": np.full(40, split), "infobox_share": np.zeros(40)}
    columns |= {"hop_type": hop_type_numbers, "rival_shortfall": hop_type_numbers}
    ordered = CandidateOrderer(workspace, hop_types).order(columns, np.full(3, 40))
    assert ordered["rival_shortfall"].iloc[:20].sum() == expected_count
