"""Facts that conflict with one another, and films that may have a namesake outside the wiki."""

import pytest

from tests.generators.test_rules import FILM, PERSON, TOWN, make_page
from tests.support.sources import make_infobox


def make_film(year, lead="فيلم."):
    return make_infobox(FILM, lead, المخرج="[[كريم حداد]]", **{"تاريخ الصدور": str(year)})


@pytest.mark.parametrize(
    ("born", "died", "expected"),
    [
        ("1901", "1990", {"1901", "1990"}),
        ("1901", "2018", "implausible"),
        ("1930", "1937", "implausible"),
        ("1955", "2010", "implausible"),
        ("1870", "1940", "implausible"),
        ("1901", "1 يناير 1990", {"1901"}),
    ],
    ids=["plausible", "long life", "short life", "child director", "dead director", "placeholder death"],
)
def test_dates_that_cannot_all_be_true_are_not_asked(preview, born, died, expected):
    pages = {"الطريق": make_film(1960), "كريم حداد": make_page(PERSON, تاريخ_الميلاد=born, تاريخ_الوفاة=died)}
    preview("director_facts", pages).check(expected)


@pytest.mark.parametrize(("area", "is_asked"), [("1,400", True), ("1907", False), ("176,174", False)])
def test_town_with_an_impossible_area_is_not_compared(preview, area, is_asked):
    pages = {
        "وهران": make_page(TOWN, المساحة=area, عدد_السكان="9,000 (2020)"),
        "عنابة": make_page(TOWN, المساحة="1,000", عدد_السكان="5,000 (2020)"),
    }
    result = preview("city_choice", pages)
    assert (bool(result.questions), "implausible" in result.reasons) == (is_asked, not is_asked)


@pytest.mark.parametrize(
    ("title", "lead", "expected"),
    [
        ("الطريق", "الطريق فيلم صدر عام 1960.", "فيلم «الطريق» الصادر عام 1960؟"),
        ("الطريق", "الطريق فيلم مصري.", "فيلم «الطريق»؟"),
        ("الطريق", "الطريق فيلم صدر عام 1960، وهو إعادة إنتاج لفيلم صامت.", "فيلم «الطريق» الصادر عام 1960؟"),
        ("الطريق (فيلم)", "الطريق فيلم صدر عام 1960.", "فيلم «الطريق» الصادر عام 1960؟"),
        ("الطريق (فيلم)", "الطريق فيلم مصري.", None),
    ],
)
def test_film_that_may_have_a_namesake_is_named_with_its_year(preview, title, lead, expected):
    result = preview(
        "director_facts", {title: make_film(1960, lead), "كريم حداد": make_page(PERSON, تاريخ_الميلاد="1911")}
    )
    result.check({"1911"} if expected else "unclear_name")
    assert all(question.question.endswith(expected) for question in result.questions)


def test_year_of_a_film_that_may_have_a_namesake_is_not_asked(preview):
    pages = {"الطريق (فيلم)": make_film(1960, "الطريق فيلم صدر عام 1960."), "الميناء": make_film(1970)}
    preview("before_after", pages).check("shared_name")


@pytest.mark.parametrize(
    ("lead", "expected"),
    [
        ("كريم حداد هو ممثل ومُخرج مصري.", {"1911"}),
        ("كريم حداد هو ممثل مصري. أخرج ثلاثة أفلام.", {"1911"}),
        ("كريم حداد هو لاعب كرة قدم مصري.", "implausible"),
        ("كريم حداد هو مصري.", "implausible"),
    ],
)
def test_director_whose_lead_is_about_someone_else_is_not_asked(preview, lead, expected):
    pages = {"الطريق": make_film(1960), "كريم حداد": make_infobox(PERSON, lead, **{"تاريخ الميلاد": "1911"})}
    preview("director_facts", pages).check(expected)
