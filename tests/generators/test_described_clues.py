"""Clues that are descriptions or bounds, filters on a list's members, and the discovery of trees."""

import json

import pytest

import acqad
from acqad import authoring
from acqad.generators.settings import Settings
from acqad.queries.compiler import read_hop_type
from acqad.queries.hop_type import find_hop_type_files
from acqad.queries.hop_type_cache import HopTypeCache
from acqad.queries.lexicon import BORN, Lexicon
from acqad.runtime.errors import AcqadError
from benchmarks.second_answers import find_rivals, list_searches, states_club_attribute
from tests.support.sources import COUNTRY, HUMAN, make_infobox, make_item, make_time, make_year

MALE, FEMALE, CLUB = "Q6581097", "Q6581072", "Q476028"
OCCUPATIONS = {"رسام": "Q31", "شاعر": "Q32", "عالم نبات": "Q33", "مغني": "Q34", "كاتب": "Q35", "سياسي": "Q36"}
LEADS = {"سالم حداد": "سالم حداد (1850 - 1920) من فرنسا."}


def make_person(item_id, name, born, died=None, occupation="شاعر", gender=MALE):
    claims = {"P569": make_year(born)} | ({"P570": make_year(died)} if died else {})
    return make_item(item_id, name, name, P31=HUMAN, P21=gender, P27="Q30", P106=OCCUPATIONS[occupation], **claims)


def make_generation(*extra_items, occupation="رسام", gender=MALE):
    """سالم حداد shares one year with each of two others, and was born in the year in which زياد نجار died."""
    return [
        make_item("Q30", "فرنسا", "فرنسا", P31=COUNTRY),
        *(make_item(item_id, name) for name, item_id in OCCUPATIONS.items()),
        make_person("Q1", "سالم حداد", 1850, 1920, occupation, gender),
        make_person("Q2", "حامد عطار", 1850, 1931, "كاتب"),
        make_person("Q3", "ماجد صباغ", 1861, 1920, "كاتب"),
        make_person("Q4", "زياد نجار", 1780, 1850),
        *extra_items,
    ]


@pytest.mark.parametrize(
    ("occupation", "gender", "definition", "opening", "reference"),
    [
        ("رسام", MALE, "هو رسام فرنسي", "رسام فرنسي وُلد في", "هذا الرسام"),
        ("رسام", FEMALE, "هي رسامة فرنسية", "رسامة فرنسية وُلدت في", "هذه الرسامة"),
        ("مغني", MALE, "هو مغني", "مغنٍّ من فرنسا وُلد في", "هذا المغني"),
        ("عالم نبات", MALE, "هو عالم نبات فرنسي", "عالم نبات فرنسي وُلد في", "عالم النبات هذا"),
    ],
)
def test_person_is_introduced_by_a_described_year(preview, occupation, gender, definition, opening, reference):
    items = make_generation(occupation=occupation, gender=gender)
    [question] = preview("born_at_death", {"سالم حداد": f"سالم حداد (1850 - 1920) {definition}."}, items).questions
    introduction, request = question.question.split(". ")
    assert introduction.startswith(opening)
    assert "الشاعر زياد نجار، و" in introduction
    assert introduction.endswith("عام 1920")
    assert request.endswith(f"{reference}؟")
    assert "1850" not in question.question
    assert [step.answer for step in question.decomposition] == ["1850", "سالم حداد"]
    assert "عام 1850" in question.decomposition[1].question
    roles = {node.label: node.role for node in question.reasoning.nodes}
    assert roles == {"زياد نجار": "anchor", "1920": "anchor", "1850": "hidden", "سالم حداد": "answer"}


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        (make_generation(make_person("Q5", "خالد دباغ", 1850, 1920)), "not_unique"),
        (make_generation(make_person("Q5", "خالد دباغ", 1850)), "possible_rival"),
        (make_generation(occupation="شاعر"), "no_wording"),
        (make_generation(occupation="كاتب"), "no_wording"),
        (make_generation(occupation="سياسي"), "no_wording"),
        (
            make_generation(
                *(make_person(f"Q{40 + n}", f"{name} نجار", 1700) for n, name in enumerate(("علي", "عمر", "سعد")))
            ),
            "unclear_name",
        ),
    ],
    ids=["same years", "death unknown", "noun of the anchor", "broad noun", "numerous occupation", "common surname"],
)
def test_doubtful_person_is_not_introduced(preview, items, expected):
    preview("born_at_death", LEADS, items).check(expected)


def test_person_is_not_introduced_from_infobox_rows(preview):
    preview("born_at_death", {}, make_generation()).check("evidence_style")


@pytest.mark.parametrize(("peer_count", "expected"), [(49, {"سالم حداد"}), (50, "possible_rival")])
def test_years_do_not_identify_one_of_many_peers(preview, peer_count, expected):
    peers = [make_person(f"Q{100 + n}", f"زميل {n}", 1855, 1940, "رسام") for n in range(peer_count)]
    preview("born_at_death", LEADS, make_generation(*peers)).check(expected)


@pytest.mark.parametrize(
    ("peer_count", "life", "expected_months"),
    [
        (0, "1850 - 1920", None),
        (0, "3 مايو 1850 - 9 مارس 1920", ["مارس عام 1920"]),
        (0, "3 مايو 1850 - 1920", ["مايو من ال"]),
        (4, "3 مايو 1850 - 1920", None),
        (4, "3 مايو 1850 - 9 مارس 1920", ["مايو من ال", "مارس عام 1920"]),
    ],
)
def test_clues_state_the_fewest_months_that_make_a_rival_unlikely(
    preview, monkeypatch, peer_count, life, expected_months
):
    monkeypatch.setattr("acqad.generators.mining.peers.MIN_BIRTH_COUNT", 1)
    items = make_generation(*(make_person(f"Q{100 + n}", f"زميل {n}", 1855, 1940, "رسام") for n in range(peer_count)))
    dates = {"P569": make_time("+1850-05-03"), "P570": make_time("+1920-03-09")}
    items = [item for item in items if item["id"] != "Q1"]
    items.append(make_item("Q1", "سالم حداد", "سالم حداد", P31=HUMAN, P21=MALE, P27="Q30", P106="Q31", **dates))
    result = preview("born_at_death", {"سالم حداد": f"سالم حداد ({life}) هو رسام فرنسي."}, items)
    result.check({"سالم حداد"} if expected_months else "possible_rival")
    for question in result.questions:
        assert [
            text for text in ("مايو من ال", "مارس عام 1920") if f"في {text}" in question.question
        ] == expected_months


@pytest.mark.parametrize(
    ("triples", "message"),
    [
        ("?anchor wdt:P570 ?a . ?answer wdt:P569 ?b", "one of several clues"),
        ("?anchor wdt:P19 ?a . ?answer wdt:P569 ?b ; wdt:P570 ?other", "year_phrases"),
    ],
)
def test_year_that_is_no_clue_is_refused(tmp_path, triples, message):
    (path := tmp_path / "mine.rq").write_text(f"SELECT * {{ {triples} FILTER (YEAR(?a) = YEAR(?b)) }}", "utf-8")
    with pytest.raises(AcqadError, match=message):
        read_hop_type(path, Lexicon())


def test_years_of_linked_triples_stay_filters(tmp_path):
    triples = "?anchor wdt:P19 ?city ; wdt:P569 ?a ; wdt:P570 ?b . ?city wdt:P2046 ?answer"
    (path := tmp_path / "mine.rq").write_text(
        f"SELECT * {{ {triples} FILTER (YEAR(?a) = YEAR(?b)) FILTER (YEAR(?a) < 1900) }}", "utf-8"
    )
    pattern = read_hop_type(path, Lexicon()).pattern
    assert (pattern.leaves, pattern.needs_store, len(pattern.edges)) == (("anchor",), True, 2)


def make_clubs(other_year):
    years = {"نادي السدر": 1880, "نادي الأثل": other_year, "نادي الغاف": 1880}
    return [
        make_item(f"Q{number}", name, name, P31=CLUB, **({"P571": make_year(year)} if year else {}))
        for number, (name, year) in enumerate(years.items(), 11)
    ]


def make_player(item_id, name, clubs, **claims):
    return make_item(item_id, name, name, P31=HUMAN, P21=MALE, P54=clubs, **claims)


CAREER = {"سالم حداد": "سالم حداد هو لاعب كرة قدم. لعب مع نادي السدر ونادي الأثل."}


@pytest.mark.parametrize(
    ("other_year", "expected"),
    [(1930, {"نادي السدر"}), (1890, "not_unique"), (1901, "not_unique"), (None, "possible_rival")],
)
def test_one_club_is_founded_before_a_year(preview, other_year, expected):
    result = preview(
        "club_founded_before", CAREER, [*make_clubs(other_year), make_player("Q1", "سالم حداد", ["Q11", "Q12"])]
    )
    result.check(expected)
    for question in result.questions:
        assert "النادي الذي تأسس قبل عام 1900 ولعب له سالم حداد" in question.question


@pytest.mark.parametrize("lead", ["سالم حداد هو لاعب كرة قدم.", "سالم حداد هو لاعب كرة قدم. لعب مع نادي السدر."])
def test_list_of_clubs_from_one_source_is_no_clue(preview, lead):
    items = [*make_clubs(1930), make_player("Q1", "سالم حداد", ["Q11", "Q12"])]
    preview("club_founded_before", {"سالم حداد": lead}, items).check("incomplete_list")


def test_other_club_with_a_namesake_is_a_possible_rival(preview):
    namesake = make_item("Q14", "نادي الأثل", "نادي الأثل (نجد)", P31=CLUB, P571=make_year(1870))
    items = [*make_clubs(1930), namesake, make_player("Q1", "سالم حداد", ["Q11", "Q12"])]
    preview("club_founded_before", CAREER, items).check("possible_rival")


@pytest.mark.parametrize(("name", "expected"), [("حامد عطار", {"نادي السدر"}), ("حمدون", "unclear_name")])
def test_two_players_are_named_alike(preview, name, expected):
    players = [make_player("Q1", "سالم حداد", ["Q11", "Q12"]), make_player("Q2", name, ["Q11", "Q13"])]
    pages = CAREER | {name: f"{name} هو لاعب كرة قدم. لعب مع نادي السدر ونادي الغاف."}
    result = preview("shared_club", pages, [*make_clubs(1930), *players])
    result.check(expected)
    assert not any("كرة القدم" in question.question for question in result.questions)


@pytest.mark.parametrize(("birth_year", "expected"), [(1970, {"نادي السدر"}), (1995, "incomplete_list")])
def test_two_active_players_may_come_to_share_another_club(preview, monkeypatch, birth_year, expected):
    monkeypatch.setattr("acqad.generators.mining.careers.MIN_DEATH_COUNT", 1)
    players = [
        make_player("Q1", "سالم حداد", ["Q11", "Q12"], P569=make_year(1990)),
        make_player("Q2", "حامد عطار", ["Q11", "Q13"], P569=make_year(birth_year)),
    ]
    pages = CAREER | {"حامد عطار": "حامد عطار هو لاعب كرة قدم. لعب مع نادي السدر ونادي الغاف."}
    latest_death = make_item("Q3", "زياد نجار", P31=HUMAN, P570=make_year(2019))
    preview("shared_club", pages, [*make_clubs(1930), *players, latest_death]).check(expected)


def test_reserve_team_of_a_club_is_a_second_shared_club(preview):
    clubs = [*make_clubs(1930), make_item("Q14", "نادي الأثل ب", "نادي الأثل ب", P31=CLUB)]
    players = [make_player("Q1", "سالم حداد", ["Q11", "Q12"]), make_player("Q2", "حامد عطار", ["Q11", "Q14"])]
    pages = CAREER | {"حامد عطار": "حامد عطار هو لاعب كرة قدم. لعب مع نادي السدر ونادي الأثل ب."}
    preview("shared_club", pages, [*clubs, *players]).check("not_unique")


def test_search_of_plain_text_finds_a_second_shared_club(preview, tmp_path):
    players = [make_player("Q1", "سالم حداد", ["Q11", "Q12"]), make_player("Q2", "حامد عطار", ["Q11", "Q13"])]
    pages = CAREER | {"حامد عطار": "حامد عطار هو لاعب كرة قدم. لعب مع نادي السدر ونادي الغاف."}
    preview("shared_club", pages, [*make_clubs(1930), *players])
    settings = {"only": ["shared_club"], "size": 1, "distractors": 0, "splits": (1, 0, 0), "workers": 1}
    dataset = acqad.generate(tmp_path / "dataset", graph=tmp_path / "graph", **settings)
    [item] = json.loads((dataset.path / "train.json").read_bytes())
    clubs = {name: f"{name} نادي كرة قدم." for name in ("نادي السدر", "نادي الأثل", "نادي الغاف")}
    for addition, expected in (("", []), (" ثم انتقل إلى نادي الأثل.", ["نادي الأثل"])):
        leads = clubs | pages | {"حامد عطار": pages["حامد عطار"] + addition}
        lines = [json.dumps({"title": title, "text": text}) for title, text in leads.items()]
        (tmp_path / "leads.jsonl").write_text("\n".join(lines), "utf-8")
        [search] = list_searches(item)
        find_rivals([search], [tmp_path / "leads.jsonl"])
        assert list(search.rivals) == expected


@pytest.mark.parametrize(
    ("lead", "expected"),
    [("تاسس عام 1997.", True), ("ظهر عام 1997.", True), ("تاسس في 5 مايو 1995. غير اسمه عام 1997.", False)],
)
def test_search_takes_no_other_year_for_a_stated_founding(lead, expected):
    assert states_club_attribute(lead, "1997", "1997") == expected


def make_region(last_currency):
    members = {"النمسا": ("يورو", "83,000"), "إيطاليا": ("يورو", "301,000"), "المجر": (last_currency, "93,000")}
    pages = {"سلوفينيا": make_infobox("معلومات بلد", الحدود="، ".join(f"[[{name}]]" for name in members))}
    for name, (currency, area) in members.items():
        pages[name] = make_infobox("معلومات بلد", العملة=currency and f"[[{currency}]]", المساحة=area)
    return pages


@pytest.mark.parametrize(("currency", "expected"), [("يورو", "redundant_clue"), ("", "missing_fact")])
def test_filter_must_be_known_for_all_members_and_exclude_one(preview, currency, expected):
    preview("neighbour_count_by_currency", make_region(currency)).check(expected)


def test_count_and_superlative_take_only_the_members_that_pass_the_filter(preview):
    [count] = preview("neighbour_count_by_currency", make_region("فورنت")).questions
    assert count.answer == {"يورو": "2", "فورنت": "1"}[count.anchors[1]]
    assert f"مع سلوفينيا وتستخدم عملة «{count.anchors[1]}»" in count.question
    [superlative] = preview("greatest_neighbour_by_currency", make_region("فورنت")).questions
    assert superlative.answer == {"more": "إيطاليا", "less": "النمسا"}[superlative.reasoning.direction]
    assert (superlative.anchors, len(superlative.reasoning.operands)) == (["سلوفينيا", "يورو"], 2)


@pytest.mark.slow
def test_discovered_trees_give_valid_questions(world_graph, tmp_path):
    options = {"graph": world_graph, "queries": None, "max_steps": 3, "min_rows": 20, "max_count": 5000}
    paths = {each.properties: each for each in authoring.discover_hop_types(out=None, **options)}
    assert ("P54 + P54", "P571") not in paths, "shared_club_facts covers it"
    trees = [paths["P54 + P54", "P159", "P2046"], paths["P106 + P569 + P570", "P69", "P571"]]
    (tmp_path / "mine").mkdir()
    for tree in trees:
        (tmp_path / "mine" / f"{tree.name}.rq").write_text(tree.query, "utf-8")
    names = [tree.name for tree in trees]
    settings = {"queries": tmp_path / "mine", "only": names, "size": 20, "distractors": 0, "splits": (1, 0, 0)}
    dataset = acqad.generate(tmp_path / "dataset", graph=world_graph, workers=1, **settings)
    assert dataset.manifest.hop_types.keys() == set(names)
    assert acqad.validate(dataset).faults == {}


def test_default_mix_describes_no_person_through_other_entities():
    """The occupation and the nationality that introduce such a person let a reader skip those entities."""
    describing_types = [
        hop_type
        for hop_type in HopTypeCache(Lexicon()).load(find_hop_type_files())
        for step in hop_type.pattern.steps
        if step.mode == "constraint"
        and (clues := [hop_type.pattern.edges[index] for index in step.edge_indexes])
        and any(clue.predicate == BORN and clue.is_inverse for clue in clues)
        and any(clue.source not in hop_type.pattern.leaves for clue in clues)
    ]
    assert len(describing_types) >= 12
    assert [hop_type.name for hop_type in describing_types if Settings().get_weight(hop_type)] == []
