"""Guarantee 4: without the question, gold cannot be told from its rivals, nor a twin from its original."""

from itertools import combinations
from random import Random
from statistics import fmean

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import acqad
from acqad.validation.blind_links import find_links
from acqad.validation.paragraphs import ParagraphCache
from tests.support.sources import HUMAN, make_dump, make_export, make_item, make_name, make_year

PLAYER_COUNT, CLUB_COUNT, YEAR_COUNT = 150, 120, 20


def count_links(question):
    return sum(map(len, find_links(ParagraphCache().build_context(question).paragraphs)))


def list_distractor_texts(question):
    return ["".join(text) for title, text in question.context if title not in dict(question.supporting_facts)]


@pytest.fixture(scope="module")
def league_graph(tmp_path_factory):
    """Each player has three clubs, and each founding year has six. A painter was born in each of those years."""
    directory = tmp_path_factory.mktemp("league")
    clubs = [f"نادي {make_name(number)}" for number in range(CLUB_COUNT)]
    items = [
        make_item(f"Q{1000 + number}", name, name, P31="Q476028", P571=make_year(1900 + number % YEAR_COUNT))
        for number, name in enumerate(clubs)
    ]
    leads = {}
    for number in range(PLAYER_COUNT):
        name, teams = f"سالم {make_name(1000 + number)}", Random(number).sample(range(CLUB_COUNT), 3)
        claims = {"P31": HUMAN, "P21": "Q6581097", "P54": [f"Q{1000 + team}" for team in teams]}
        items.append(make_item(f"Q{2000 + number}", name, name, **claims))
        leads[name] = f"{name} هو لاعب كرة قدم. لعب مع {' و'.join(clubs[team] for team in teams)}."
    for number in range(YEAR_COUNT):
        name, year = f"حامد {make_name(2000 + number)}", 1900 + number
        items.append(make_item(f"Q{3000 + number}", name, name, P31=HUMAN, P21="Q6581097", P569=make_year(year)))
        leads[name] = f"{name} هو رسام، ولد عام {year}."
    (directory / "pages.xml").write_text(make_export(leads), encoding="utf-8")
    (directory / "items.json").write_text(make_dump(items), encoding="utf-8")
    return acqad.build([directory / "items.json", directory / "pages.xml"], directory / "graph", workers=1)


def generate_league_questions(graph, directory, **options):
    options = {"only": ["club_by_founding"], "multi_hop": 1, "splits": [1, 0, 0], "size": 60} | options
    return acqad.generate(directory, graph=graph, workers=1, **options)


def test_rivals_differ_from_one_another_as_they_do_from_gold(league_graph, tmp_path):
    for question in generate_league_questions(league_graph, tmp_path / "d"):
        paragraphs = ParagraphCache().build_context(question).paragraphs
        targets = [set(links) for links in find_links(paragraphs) if links]
        assert len(targets) >= 3
        assert all(first.isdisjoint(second) for first, second in combinations(targets, 2))


def test_near_misses_meet_one_clue_and_never_both(league_graph, tmp_path):
    counts = {(True, False): 0, (False, True): 0, (True, True): 0, (False, False): 0}
    for question in generate_league_questions(league_graph, tmp_path / "d"):
        year, clubs = question.evidences[-1][2], {club for _, _, club in question.evidences[:-1]}
        for text in list_distractor_texts(question):
            counts[any(text.startswith(f"الاسم: {club}.") for club in clubs), year in text] += 1
    assert counts[False, True] >= 10
    assert counts[True, True] == 0


def test_context_of_a_described_clue_has_several_values_of_the_list(league_graph, tmp_path):
    questions = list(generate_league_questions(league_graph, tmp_path / "d", only=["club_founded_at_birth"]))
    assert len(questions) == 60
    for question in questions:
        player_lead = "".join(dict(question.context)[question.evidences[1][0]])
        clubs = {title.partition(" (")[0] for title, _ in question.context if title.startswith("نادي")}
        assert sum(club in player_lead for club in clubs) >= 2


@settings(max_examples=6, deadline=None, derandomize=True, phases=[Phase.generate])
@given(seed=st.integers(0, 1000), distractors=st.integers(2, 40), unanswerable=st.booleans())
def test_no_distractor_gives_the_answer(league_graph, tmp_path_factory, seed, distractors, unanswerable):
    options = {"seed": seed, "distractors": distractors, "unanswerable": unanswerable}
    dataset = generate_league_questions(league_graph, tmp_path_factory.mktemp("dataset") / "d", **options)
    originals = [question for question in dataset if not question.twin_of]
    assert len(originals) == 60
    for question in originals:
        texts = list_distractor_texts(question)
        assert len(set(texts)) == distractors
        assert not any(question.answer in text for text in texts)


def test_twin_has_as_many_links_as_its_original(starter_graph, tmp_path):
    dataset = acqad.generate(tmp_path / "d", graph=starter_graph, size=200, multi_hop=1, unanswerable=True, workers=1)
    by_id = {question.id: question for question in dataset}
    differences = [count_links(by_id[twin.twin_of]) - count_links(twin) for twin in by_id.values() if twin.twin_of]
    assert len(differences) > 120
    assert abs(fmean(differences)) < 0.2


def test_context_can_have_1000_distractors(starter_graph, tmp_path):
    dataset = acqad.generate(tmp_path / "d", graph=starter_graph, size=10, distractors=1000, workers=1)
    assert [len(list_distractor_texts(question)) for question in dataset] == [1000] * 10
    assert dataset.manifest.counts == {"train": 8, "dev": 1, "test": 1}
    assert acqad.validate(dataset).faults == {}
