"""Facts and names that no source contradicts, and that a reader who knows the world would still dispute."""

import numpy as np
import pyarrow as pa
import pytest

from acqad.generators.index.name_rules import find_misread_names, find_respelt_places
from tests.generators.test_rules import FILM, PERSON, STATE, TOWN, make_page
from tests.support.sources import make_infobox, make_item, make_year

CLUB, UNIVERSITY = "صندوق معلومات نادي كرة قدم", "معلومات جامعة"
COUNTRY_FACT = "SELECT * WHERE {{ ?anchor wdt:P17 ?country . ?country wdt:{} ?answer }}"


def make_country_pages(country, **rows):
    lead = f"{country} دولة. لغتها الرسمية هي الإنجليزية."
    return {"زرمينا": make_page(TOWN, البلد=f"[[{country}]]"), country: make_infobox(STATE, lead, **rows)}


@pytest.mark.parametrize(
    ("country", "property_id", "row", "value", "expected"),
    [
        ("كينيا", "P36", "العاصمة", "[[تالمورا]]", {"تالمورا"}),
        ("جنوب إفريقيا", "P36", "العاصمة", "[[تالمورا]]", "several_answers"),
        ("كوت ديفوار", "P36", "العاصمة", "[[تالمورا]]", "several_answers"),
        ("بنما", "P38", "العملة", "[[دولار أمريكي]]", "several_answers"),
        ("ليبيريا", "P37", "اللغة الرسمية", "[[الإنجليزية]]", {"الإنجليزية"}),
        ("مالطا", "P37", "اللغة الرسمية", "[[الإنجليزية]]", "several_answers"),
        ("كينيا", "P474", "calling_code", "+254", {"+254"}),
        ("كندا", "P474", "calling_code", "+1", "guessable_value"),
    ],
)
def test_country_is_asked_only_for_its_one_distinctive_value(preview, country, property_id, row, value, expected):
    preview(COUNTRY_FACT.format(property_id), make_country_pages(country, **{row: value})).check(expected)


def test_one_of_several_capitals_is_no_hidden_step(preview):
    pages = make_country_pages("بوليفيا", العاصمة="[[تالمورا]]") | {"تالمورا": make_page(TOWN, المساحة="120")}
    preview("country_capital_facts", pages).check("several_answers")


def compare_foundings(preview, page, items=(), title="نادي زرمينا", template=CLUB):
    pages = {title: page, title.split()[0] + " تالمورا": make_page(template, التأسيس="1930")}
    pages |= {country: make_page(STATE, المساحة="500") for country in ("فرنسا", "النرويج")}
    return preview("years_between", pages, items)


@pytest.mark.parametrize(
    ("lead", "is_asked"),
    [
        ("تأسس عام 1950، وفاز بالدوري عام 1961، ويتسع ملعبه لنحو 1800 متفرج.", True),
        ("تأسس عام 1950 بعد اندماج فريقين.", False),
        ("تأسس عام 1950، وأعيد تأسيسه بعد إفلاسه.", False),
        ("تأسس عام 1950، وفاز بالكأس عام 1938.", False),
    ],
)
def test_founding_with_a_rival_in_the_lead_is_not_asked(preview, lead, is_asked):
    result = compare_foundings(preview, make_infobox(CLUB, f"نادي زرمينا ناد. {lead}", التأسيس="1950"))
    assert (bool(result.questions), "contested" in result.reasons) == (is_asked, not is_asked)


@pytest.mark.parametrize(
    ("country", "has_item", "is_asked"), [("النرويج", False, True), ("فرنسا", False, False), ("فرنسا", True, True)]
)
def test_founding_needs_two_sources_where_clubs_often_merged(preview, country, has_item, is_asked):
    items = [make_item("Q900", "نادي زرمينا", "نادي زرمينا", P571=make_year(1950))] * has_item
    result = compare_foundings(preview, make_page(CLUB, التأسيس="1950", الدولة=f"[[{country}]]"), items)
    assert (bool(result.questions), "contested" in result.reasons) == (is_asked, not is_asked)


@pytest.mark.parametrize(("birth_year", "is_asked"), [(1925, True), (1895, False)])
def test_founding_after_the_careers_of_its_players_is_not_asked(preview, birth_year, is_asked):
    items = [make_item("Q900", "نادي زرمينا", "نادي زرمينا")]
    for number, name in enumerate(("كريم حداد", "سليم نجار")):
        items.append(make_item(f"Q91{number}", name, P31="Q5", P54="Q900", P569=make_year(birth_year)))
    result = compare_foundings(preview, make_page(CLUB, التأسيس="1950"), items)
    assert (bool(result.questions), "contested" in result.reasons) == (is_asked, not is_asked)


def test_undated_stadium_of_a_club_is_not_asked(preview):
    pages = {
        "نادي زرمينا": make_page(CLUB, الأرض="[[ملعب تالمورا]]"),
        "ملعب تالمورا": make_page("معلومات ملعب", السعة="9000"),
    }
    preview("SELECT * WHERE { ?anchor wdt:P115 ?stadium . ?stadium ?property ?answer }", pages).check("undated")


@pytest.mark.parametrize(
    ("year", "source", "expected"),
    [(2010, "حسب إحصاء", {"5742"}), (2012, "حسب إحصاء", "implausible"), (2012, "حسب تقديرات", {"5742"})],
)
def test_census_in_a_year_without_one_is_not_asked(preview, year, source, expected):
    lead = f"زرمينا مدينة. بلغ عدد سكانها 5742 نسمة في عام {year} {source} مكتب التعداد."
    pages = {
        "كريم حداد": make_page(PERSON, مكان_الولادة="[[زرمينا]]", تاريخ_الميلاد="1980"),
        "زرمينا": make_infobox(TOWN, lead, البلد="[[الولايات المتحدة]]", السكان=f"5742 ({year})"),
        "الولايات المتحدة": make_page(STATE, المساحة="9,800,000"),
    }
    preview("SELECT * WHERE { ?anchor wdt:P19 ?city . ?city wdt:P1082 ?answer }", pages).check(expected)


def ask_birthplace_area(preview, name, lead="مقالة قصيرة.", town_lead="مقالة قصيرة."):
    pages = {
        name: make_infobox(PERSON, lead, **{"مكان الولادة": "[[زرمينا]]"}),
        "زرمينا": make_infobox(TOWN, town_lead, المساحة="120"),
    }
    return preview("SELECT * WHERE { ?anchor wdt:P19 ?city . ?city wdt:P2046 ?answer }", pages)


@pytest.mark.parametrize(
    "name",
    [
        "خوان اورتيغا",
        "الكسندر حداد",
        "بيتر سشنايدر",
        "جان ديفريوكس",
        "فريدى حداد",
        "تومى حداد",
        "جان لوي بف",
        "محمد الامين",
    ],
)
def test_misspelt_name_is_not_stated(preview, name):
    ask_birthplace_area(preview, name).check("unclear_name")


@pytest.mark.parametrize("name", ["ابتسام حداد", "انتصار العلي", "مصطفى ابن كثير", "محمود ماهر طه", "فرانك هاوكس"])
def test_correctly_spelt_name_is_stated(preview, name):
    ask_birthplace_area(preview, name).check({"120 كم²"})


@pytest.mark.parametrize(
    ("opening", "expected"),
    [("كريم سعيد حدّاد", {"120 كم²"}), ("كريم حدادي", {"120 كم²"}), ("كريم حدار", "unclear_name")],
)
def test_name_that_its_lead_spells_otherwise_is_not_stated(preview, opening, expected):
    ask_birthplace_area(preview, "كريم حداد", f"{opening} شاعر.").check(expected)


def test_rare_near_twin_of_a_common_word_is_a_typing_error():
    doubtful = ["جون بيلك", "جون سابنت", "ليام حداد", "وليام"]
    common = [f"وليام {word}" for word in ("بليك", "سانت") for _ in range(20)]
    names = pa.array([*doubtful, "جون بلاك", "جون بلكي", "مارك بلكي", *common], pa.large_string())
    assert sorted(find_misread_names(names, np.ones(len(names), np.bool_))) == [0, 1, 2, 3]


def test_place_that_reads_as_a_famous_one_is_doubtful():
    names = pa.array(["ولنغتون", "ويلينغتون", "ولنغتن", "برن", "بيرين"], pa.large_string())
    assert find_respelt_places(names, np.ones(5, np.bool_), np.array([2, 90, 2, 90, 1])).tolist() == [0]


@pytest.mark.parametrize(
    ("title", "is_asked"), [("جامعة زرمينا الوطنية", True), ("جامعة العلوم والفنون", False), ("جامعة اوريغون", False)]
)
def test_generic_name_is_not_stated(preview, title, is_asked):
    result = compare_foundings(preview, make_page(UNIVERSITY, التأسيس="1950"), title=title, template=UNIVERSITY)
    assert (bool(result.questions), "unclear_name" in result.reasons) == (is_asked, not is_asked)


def test_year_of_a_film_with_a_shared_title_of_several_words_is_not_asked(preview):
    pages = {
        title: make_infobox(FILM, f"{title.removesuffix(' (فيلم)')} فيلم صدر عام {year}.", **{"تاريخ الصدور": year})
        for title, year in (("رذاذ الشعر (فيلم)", 2007), ("الميناء", 2001))
    }
    preview("before_after", pages).check("shared_name")


def test_hidden_place_has_the_noun_of_its_lead(preview):
    [question] = ask_birthplace_area(preview, "كريم حداد", "كريم حداد هو شاعر.", "زرمينا هي قرية صغيرة.").questions
    assert "لقرية التي" in question.question


def test_villages_are_not_compared_as_cities(preview):
    names = ("زرمينا", "تالمورا", "دالغان", "هالفور", "سورداس", "نارزوف", "ميلكاد", "ترزان")
    pages = {name: make_infobox(TOWN, f"{name} هي بلدية.", المساحة=10 + 3 * index) for index, name in enumerate(names)}
    questions = [each.question for each in preview("city_choice", pages).questions]
    assert questions
    assert all("المدينتين" not in question and question.count("بلدية") == 2 for question in questions)


@pytest.mark.parametrize(("capital", "expected"), [("تالمورا", {"580,000 كم²"}), ("زرمينا", "skippable_step")])
def test_country_that_names_the_hidden_birthplace_is_a_shortcut(preview, capital, expected):
    pages = make_country_pages("كينيا", العاصمة=f"[[{capital}]]", المساحة="580,000")
    pages["كريم حداد"] = make_page(PERSON, مكان_الولادة="[[زرمينا]]", تاريخ_الميلاد="1980")
    query = "SELECT * WHERE { ?anchor wdt:P19 ?city . ?city wdt:P17 ?country . ?country wdt:P2046 ?answer }"
    preview(query, pages).check(expected)


@pytest.mark.parametrize(("club", "is_asked"), [("نادي زرمينا إف سي", True), ("نادي زرمينا إف سى", False)])
def test_misspelt_club_is_no_answer(preview, club, is_asked):
    names = (club, "نادي تالمورا", "نادي دالغان")
    items = [make_item(f"Q90{index}", name, P31="Q476028") for index, name in enumerate(names)]
    pages = {}
    for index, player in enumerate(("كريم حداد", "سليم نجار"), 1):
        items.append(make_item(f"Q91{index}", player, player, P31="Q5", P54=["Q900", f"Q90{index}"]))
        pages[player] = f"{player} هو لاعب كرة قدم. لعب مع {club} و{names[index]}."
    preview("shared_club", pages, items).check({club} if is_asked else "unclear_name")
