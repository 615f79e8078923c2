"""Each rule against a wrong or second answer, on a wiki just large enough to break it."""

import json

import pytest

import acqad
from tests.support.sources import COUNTRY, HUMAN, make_claim, make_infobox, make_item, make_time

TOWN, STATE, PERSON, GAMES = "معلومات مدينة", "معلومات بلد", "صندوق معلومات شخص", "معلومات ألعاب أولمبية"


def make_page(template, **rows):
    """A person's lead has the word that a link to a director needs."""
    lead = "مقالة قصيرة عن مخرج." if template == PERSON else "مقالة قصيرة."
    return make_infobox(template, lead, **{name.replace("_", " "): value for name, value in rows.items()})


@pytest.mark.parametrize(
    ("row", "first", "second", "expected"),
    [
        ("المساحة", "100", "106", "entity"),
        ("المساحة", "100", "105", "near_tie"),
        ("المساحة", "100", "100", "tie"),
        ("المساحة", "12.5", "12.5", "tie"),
        ("المساحة", "0.1", "0.1", None),
        ("المساحة", "100 (2020)", "130 (2020)", "entity"),
        ("المساحة", "100 (2010)", "130 (2020)", "near_tie"),
        ("المساحة", "100 (2010)", "100 (2020)", "near_tie"),
        ("عدد السكان", "100,000 (2020)", "130,000 (2020)", "entity"),
        ("عدد السكان", "100,000", "130,000", "undated"),
    ],
)
def test_only_clearly_ordered_values_are_compared(preview, row, first, second, expected):
    pages = {"وهران": make_page(TOWN, **{row: first}), "عنابة": make_page(TOWN, **{row: second})}
    choices = preview("city_choice", pages)
    if expected == "entity":
        [question] = choices.questions
        winner = "عنابة" if question.reasoning.direction == "more" else "وهران"
        assert (question.answer_type, question.answer) == (expected, winner)
    elif expected:
        choices.check(expected)
    else:
        assert not choices.questions
    assert len(preview("city_yes_no", pages).questions) == (expected == "entity")


def test_changing_figures_are_compared_within_one_year_that_the_question_states(preview):
    sizes = {"وهران": "100,000 (2020)", "عنابة": "200,000 (2020)", "سطيف": "900,000 (2019)"}
    [question] = preview(
        "city_choice", {name: make_page(TOWN, عدد_السكان=size) for name, size in sizes.items()}
    ).questions
    assert set(question.anchors) == {"وهران", "عنابة"}
    assert all("2020" in text for text in (question.question, *(step.question for step in question.decomposition)))


@pytest.mark.parametrize(("year", "is_asked"), [(2020, True), (1990, False)])
def test_first_and_last_of_three_are_no_near_tie(preview, year, is_asked):
    areas = {"وهران": "100 (2020)", "عنابة": "90", "سطيف": f"80 ({year})"}
    result = preview("best_of_three", {name: make_page(TOWN, المساحة=area) for name, area in areas.items()})
    assert (len(result.questions), "near_tie" in result.reasons) == (is_asked, not is_asked)


@pytest.mark.parametrize(("year", "is_asked"), [(2020, True), (1990, False)])
def test_superlative_is_clear_of_every_other_member(preview, year, is_asked):
    areas = {"تونس": "100,000 (2020)", "ليبيا": "90,000", "مالي": f"80,000 ({year})"}
    pages = {name: make_page(STATE, المساحة=area) for name, area in areas.items()}
    result = preview(
        "greatest_neighbour", pages | {"الجزائر": make_page(STATE, الحدود="[[تونس]]، [[ليبيا]]، [[مالي]]")}
    )
    is_more = is_asked and result.questions[0].reasoning.direction == "more"
    result.check({"تونس" if is_more else "مالي"} if is_asked else "near_tie")


@pytest.mark.parametrize(
    ("early", "late", "expected"),
    [
        ("5 مارس 1950", "6 مارس 1960", {"10 سنوات"}),
        ("5 مارس 1950", "5 مارس 1960", {"10 سنوات"}),
        ("5 مارس 1950", "4 مارس 1960", "ambiguous_difference"),
        ("ديسمبر 1950", "4 مارس 1960", "ambiguous_difference"),
        ("1950", "4 مارس 1961", {"11 سنة"}),
        ("1950", "1951", "near_tie"),
        ("63 ق.م", "14 م", "ambiguous_difference"),
    ],
)
def test_years_between_dates_can_be_counted_in_one_way(preview, early, late, expected):
    pages = {"زيد حداد": make_page(PERSON, تاريخ_الميلاد=early), "عمرو نجار": make_page(PERSON, تاريخ_الميلاد=late)}
    preview("years_between", pages).check(expected)


@pytest.mark.parametrize(
    ("listed", "borders_of_mali", "expected"),
    [
        ("[[تونس]]، [[ليبيا]]", "[[النيجر]]", {"2"}),
        ("[[تونس]]، [[ليبيا]]، موريتانيا", "[[النيجر]]", "incomplete_list"),
        ("[[تونس]]، [[ليبيا]]، [[البحر المتوسط]]", "[[النيجر]]", "wrong_class"),
        ("[[تونس]]، [[ليبيا]]", "[[النيجر]]، [[الجزائر]]", "incomplete_list"),
    ],
)
def test_only_a_complete_list_is_counted(preview, listed, borders_of_mali, expected):
    pages = {name: make_page(STATE, المساحة="100,000") for name in ("تونس", "ليبيا", "النيجر")}
    pages |= {"الجزائر": make_page(STATE, الحدود=listed), "مالي": make_page(STATE, الحدود=borders_of_mali)}
    preview("country_neighbour_count", pages | {"وهران": make_page(TOWN, البلد="[[الجزائر]]")}).check(expected)


def test_list_from_wikidata_is_not_counted(preview):
    items = [make_item("Q1", "الجزائر", "الجزائر", P31=COUNTRY, P47=["Q2", "Q3"])]
    items += [make_item("Q2", "تونس", P31=COUNTRY), make_item("Q3", "ليبيا", P31=COUNTRY)]
    preview("country_neighbour_count", {"وهران": make_page(TOWN, البلد="[[الجزائر]]")}, items).check("incomplete_list")


def make_term(holder, start, end=None):
    ends = {"P582": end if end == "somevalue" else make_time(f"+{end}")} if end else {}
    return make_claim(holder, P580=make_time(f"+{start}"), **ends)


FIRST_TERM, SECOND_TERM = make_term("Q2", "1970-01-01", "1980-07-19"), make_term("Q3", "1980-07-19", "1990-01-01")
OVERLAPPING_TERM = make_term("Q3", "1975-01-01", "1977-01-01")


@pytest.mark.parametrize(
    ("opening", "terms", "written", "expected"),
    [
        ("18 يوليو 1980", [FIRST_TERM, SECOND_TERM], "", {"زيد"}),
        ("19 يوليو 1980", [FIRST_TERM, SECOND_TERM], "", "uncertain_term"),
        ("20 يوليو 1980", [FIRST_TERM, SECOND_TERM], "", {"عمرو"}),
        ("يوليو 1980", [FIRST_TERM, SECOND_TERM], "", "uncertain_term"),
        ("1 مايو 1976", [FIRST_TERM, OVERLAPPING_TERM], "", "uncertain_term"),
        (
            "1 مايو 1976",
            [FIRST_TERM, make_term("Q3", "1975-01-01"), make_term("Q4", "2020-01-01")],
            "",
            None,
        ),
        ("1 مايو 1976", [FIRST_TERM, make_term("Q3", "1975-01-01", "somevalue")], "", None),
        ("1 مايو 1976", [FIRST_TERM], "[[زيد]] (1970–1980)", {"زيد"}),
        ("1 مايو 1976", [FIRST_TERM], "[[زيد]] (1970–1974)", None),
        # The infobox puts the first term in doubt, and that does not clear the one that overlaps it.
        ("1 مايو 1976", [FIRST_TERM, OVERLAPPING_TERM], "[[بكر]] (1978–1985)", None),
    ],
)
def test_one_holder_certainly_had_the_office_on_the_day(preview, opening, terms, written, expected):
    items = [make_item("Q1", "كندا", "كندا", P31=COUNTRY, P35=terms)]
    items += [make_item(key, name, name, P31=HUMAN) for key, name in {"Q2": "زيد", "Q3": "عمرو", "Q4": "بكر"}.items()]
    pages = {"أولمبياد الصيف": make_page(GAMES, البلد="[[كندا]]", تاريخ_الافتتاح=opening)}
    preview("head_of_state_at_games", pages | {"كندا": make_page(STATE, رئيس_الدولة=written)}, items).check(expected)


@pytest.mark.parametrize(
    ("written", "stated", "expected"),
    [
        ("[[زيد]]", [], {"زيد"}),
        ("[[زيد]]", [FIRST_TERM], None),
        ("[[زيد]] (منذ 2020)", [FIRST_TERM], {"زيد"}),
        ("[[زيد]] (1970–1980)", [make_claim("Q2")], None),
        ("[[زيد]] (1970–1980)", [make_term("Q2", "2020-01-01")], {"زيد"}),
    ],
)
def test_holder_who_has_left_by_either_source_is_no_answer(preview, written, stated, expected):
    items = [make_item("Q1", "كندا", "كندا", P31=COUNTRY, P35=stated), make_item("Q2", "زيد", "زيد", P31=HUMAN)]
    pages = {"كندا": make_page(STATE, رئيس_الدولة=written), "تورونتو": make_page(TOWN, البلد="[[كندا]]")}
    preview("SELECT * { ?anchor wdt:P17 ?country . ?country wdt:P35 ?answer }", pages, items).check(expected)


@pytest.mark.parametrize(
    ("wives", "husband_of_lubna", "expected"),
    [
        ("[[هند]]", "", {"1950"}),
        ("[[لبنى]] (1970–1975)<br>[[هند]]", "", None),
        ("[[هند]]", "[[زيد حداد]]", "several_answers"),
    ],
)
def test_someone_who_married_twice_has_no_one_spouse(preview, wives, husband_of_lubna, expected):
    husband = make_infobox(PERSON, "زيد حداد كاتب. زوجته هند.", الزوجة=wives)
    pages = {"زيد حداد": husband, "لبنى": make_page(PERSON, الزوج=husband_of_lubna)}
    preview("spouse_facts", pages | {"هند": make_page(PERSON, الجنس="أنثى", تاريخ_الميلاد="1950")}).check(expected)


@pytest.mark.parametrize(
    ("record_of_annaba", "expected"), [("أجمل مدينة", {"100 كم²", "300 كم²"}), ("أقدم مدينة", "several_subjects")]
)
def test_record_that_two_claim_is_not_asked(preview, record_of_annaba, expected):
    pages = {"وهران": make_page(TOWN, الرقم_القياسي="أقدم مدينة", المساحة="100")}
    pages["عنابة"] = make_page(TOWN, الرقم_القياسي=record_of_annaba, المساحة="300")
    preview("record_facts", pages).check(expected)


@pytest.mark.parametrize(
    ("city", "expected"),
    [("وهران", {"دينار جزائري"}), ("الرباط الجزائرية", "obvious_country"), ("رباط جزائري", "give_away")],
)
def test_name_does_not_give_away_the_hidden_country(preview, city, expected):
    pages = {city: make_page(TOWN, البلد="[[الجزائر]]"), "الجزائر": make_page(STATE, العملة="[[دينار جزائري]]")}
    preview("country_facts", pages).check(expected)


def test_anchor_of_unknown_class_is_not_asked_about(preview):
    pages = {
        "الدينار الذهبي": make_page("معلومات عملة", البلد="[[الجزائر]]"),
        "الجزائر": make_page(STATE, المساحة="100,000"),
    }
    preview("country_facts", pages).check("unknown_class")


@pytest.mark.parametrize(
    ("lead_of_town", "lead_of_country", "expected"),
    [
        ("وهران مدينة في الجزائر.", "الجزائر دولة عملتها الدوم.", {"الدوم"}),
        ("وهران مدينة في الجزائر. يتعامل أهلها بالدوم.", "الجزائر دولة عملتها الدوم.", "skippable_step"),
        ("وهران مدينة في الجزائر.", "الجزائر دولة عملتها الدوم. من مدنها وهران.", "single_paragraph"),
    ],
)
def test_no_paragraph_lets_a_step_be_skipped(preview, lead_of_town, lead_of_country, expected):
    pages = {"وهران": make_infobox(TOWN, lead_of_town, البلد="[[الجزائر]]")}
    preview("country_facts", pages | {"الجزائر": make_infobox(STATE, lead_of_country, العملة="[[الدوم]]")}).check(
        expected
    )


def test_step_has_the_mention_of_its_sentence_and_the_answer_is_the_pages_writing(preview):
    pages = {"سالم": make_infobox(PERSON, "سالم كاتب مصري. لعب مع و و.", الجنسية="[[مصر]]")}
    pages["مصر"] = make_infobox(STATE, "مصر دولة تبلغ مساحتها 1001450 كم².", المساحة="1,001,450")
    [question] = preview("citizenship_facts", pages).questions
    steps = [(step.answer, step.mention) for step in question.decomposition]
    assert steps == [("مصر", "مصري"), ("1,001,450 كم²", "1001450 كم²")]
    assert (question.answer, question.answer_aliases) == ("1001450 كم²", ["1,001,450 كم²"])


def test_fact_that_the_lead_contradicts_is_not_asked(preview):
    pages = {"زيد": make_infobox(PERSON, "زيد كاتب ولد عام 1940.", تاريخ_الميلاد="1950")}
    preview("years_between", pages | {"عمرو": make_page(PERSON, تاريخ_الميلاد="1970")}).check("contradicted")


@pytest.mark.parametrize(("gender", "verbs"), [("ذكر", {"وُلد"}), ("أنثى", {"وُلدت"}), ("", set())])
def test_verb_agrees_with_a_gender_that_is_known(preview, gender, verbs):
    names = ["نور", "صباح", "جهاد", "وسام", "نضال", "رجاء", "إحسان", "عصمت", "ضياء", "شمس"]
    pages = {f"{name} حداد": make_page(PERSON, الجنس=gender, مكان_الميلاد="[[وهران]]") for name in names}
    questions = preview("birthplace_facts", pages | {"وهران": make_page(TOWN, المساحة="100")}).questions
    texts = [text for each in questions for text in (each.question, each.decomposition[0].question)]
    assert questions
    assert {word for text in texts for word in text.split() if word.startswith("وُلد")} == verbs


def test_wife_whose_name_is_shared_is_still_a_wife(preview):
    pages = {}
    for index, (author, wife) in enumerate({"زيد": "هند", "عمرو": "لبنى", "بكر": "سعاد", "خالد": "ليلى"}.items()):
        pages[f"الديوان {index}"] = make_page("معلومات كتاب", المؤلف=f"[[{author}]]")
        pages[author] = make_infobox(PERSON, f"{author} كاتب. زوجته {wife}.", الجنس="ذكر", الزوجة=f"[[{wife} (شاعرة)]]")
        pages[f"{wife} (شاعرة)"] = make_page(PERSON, الجنس="أنثى")
    words = {word for question in preview("author_facts", pages).questions for word in question.question.split()}
    assert words & {"زوج", "زوجة"} == {"زوجة"}


@pytest.mark.parametrize(("state", "expected"), [("فرنسا", {"نعم", "لا"}), ("إنجلترا", "overlapping_values")])
def test_country_inside_another_is_not_another_country(preview, state, expected):
    pages = {name: make_page(TOWN, البلد="[[المملكة المتحدة]]") for name in ("لندن", "ليدز")}
    pages |= {"ليل": make_page(TOWN, البلد=f"[[{state}]]"), "فرنسا": make_page(STATE)}
    pages |= {"المملكة المتحدة": make_page(STATE), "إنجلترا": make_page(STATE, البلد="[[المملكة المتحدة]]")}
    preview("city_same", pages).check(expected)


@pytest.mark.parametrize(
    ("country", "expected"),
    [("[[سوريا]]", {"نعم", "لا"}), ("[[مصر]]", "overlapping_values"), ("", "overlapping_values")],
)
def test_place_that_may_lie_in_another_is_not_another_place(preview, country, expected):
    pages = {name: make_page(GAMES, المدينة_المضيفة="[[القاهرة]]") for name in ("دورة 1960", "دورة 1964")}
    pages["دورة 1968"] = make_page(GAMES, المدينة_المضيفة="[[حلوان]]")
    pages |= {"مصر": make_page(STATE), "سوريا": make_page(STATE), "القاهرة": make_page(TOWN, البلد="[[مصر]]")}
    # A link to a country does not say that a place lies in it.
    preview("other_same", pages | {"حلوان": make_page(TOWN, البلد=country, named_for="[[سوريا]]")}).check(expected)


@pytest.mark.parametrize(
    ("row", "common", "other", "are_different"),
    [
        ("القارة", "[[آسيا]]", "[[أوروبا]]", True),
        ("القارة", "[[آسيا]]", "[[أوراسيا]]", False),
        ("العملة", "[[الدينار]]", "[[الدرهم]]", True),
        ("العملة", "[[الدينار]]", "[[دينار أردني]]", False),
        ("جهة القيادة", "اليمين", "اليسار", True),
        ("جهة القيادة", "اليمين", "right", False),
    ],
)
def test_values_that_may_be_one_thing_do_not_differ(preview, row, common, other, are_different):
    values = {"الأولى": common, "الثانية": common, "الثالثة": other}
    result = preview("country_same", {name: make_page(STATE, **{row: value}) for name, value in values.items()})
    result.check({"نعم", "لا"} if are_different else "overlapping_values")
    assert all((question.answer == "لا") == ("الثالثة" in question.anchors) for question in result.questions)


@pytest.mark.parametrize(("city", "expected"), [("الإسكندرية", {"الجنيه"}), ("حلايب", None)])
def test_contested_place_is_in_no_country(preview, city, expected):
    pages = {city: make_page(TOWN, البلد="[[مصر]]"), "مصر": make_page(STATE, العملة="[[الجنيه]]")}
    preview("country_facts", pages).check(expected)


@pytest.mark.parametrize(("death_year", "expected"), [("2015", {"100,000 كم²"}), ("1850", "anachronism")])
def test_nobody_is_a_citizen_long_before_todays_states(preview, death_year, expected):
    page = make_infobox(PERSON, "سالم كاتب مصري.", **{"الجنسية": "[[مصر]]", "تاريخ الوفاة": death_year})
    preview("citizenship_facts", {"سالم": page, "مصر": make_page(STATE, المساحة="100,000")}).check(expected)


def test_variable_predicate_does_not_ask_who_is_in_office(preview):
    pages = {
        "أسوان": make_page(TOWN, البلد="[[مصر]]"),
        "مصر": make_page(STATE, العملة="[[الجنيه]]", رئيس_الحكومة="[[سالم]]"),
    }
    preview("country_facts", pages).check({"الجنيه"})


@pytest.mark.parametrize(("year", "is_asked"), [("+0029", True), ("-0029", False)])
def test_year_bce_needs_more_than_wikidata(preview, year, is_asked):
    people = [make_item("Q1", "سالم حداد", P31=HUMAN, P21="Q6581097", P570=make_time(f"{year}-00-00", 9))]
    people.append(make_item("Q2", "حامد نجار", P31=HUMAN, P21="Q6581097", P570=make_time("+0060-00-00", 9)))
    result = preview("earlier_choice", {}, people)
    assert (bool(result.questions), "unconfirmed_bce" in result.reasons) == (is_asked, not is_asked)


def test_only_the_paper_preset_answers_a_choice_with_a_tie(preview, tmp_path):
    names = ("أسوان", "الأقصر", "طنطا", "دمياط", "سوهاج", "أسيوط")
    result = preview("city_choice", {name: make_page(TOWN, المساحة="100") for name in names})
    result.check("tie")
    settings = {"preset": "paper", "only": ["city_choice"], "size": 10, "distractors": 0, "splits": (1, 0, 0)}
    dataset = acqad.generate(tmp_path / "dataset", graph=tmp_path / "graph", workers=1, **settings)
    assert [item["answer"] for item in json.loads((dataset.path / "train.json").read_bytes())] == ["تساوي"]


def test_one_answer_does_not_dominate_a_template(preview):
    pages = {f"قرية {index}": make_page(TOWN, البلد="[[مصر]]") for index in range(12)}
    result = preview("country_facts", pages | {"مصر": make_page(STATE, العملة="[[الجنيه]]")})
    assert (len(result.questions), result.reasons) == (5, {"dominant_answer"})


@pytest.mark.parametrize(
    ("definition", "expected"),
    [("هو رسام جزائري", {"100 كم²"}), ("هو جزائري", "unclear_name"), ("هو و جزائري", "unclear_name")],
)
def test_person_whose_lead_has_lost_the_occupation_is_not_named(preview, definition, expected):
    page = make_infobox(PERSON, f"سالم حداد {definition}.", **{"مكان الميلاد": "[[وهران]]"})
    preview("birthplace_facts", {"سالم حداد": page, "وهران": make_page(TOWN, المساحة="100")}).check(expected)


@pytest.mark.parametrize(("year", "expected"), [(1924, "anachronism"), (1998, {"+33"})])
def test_no_calling_code_is_asked_through_an_early_event(preview, year, expected):
    pages = {"أولمبياد الشتاء": make_page(GAMES, البلد="[[فرنسا]]", تاريخ_الافتتاح=f"25 يناير {year}")}
    preview("host_country_facts", pages | {"فرنسا": make_page(STATE, رمز_الاتصال="+33")}).check(expected)


@pytest.mark.parametrize(("date", "asks_for_year"), [("1950", True), ("5 مارس 1950", False)])
def test_date_that_is_only_a_year_is_asked_as_a_year(preview, date, asks_for_year):
    pages = {"الديوان": make_page("معلومات كتاب", المؤلف="[[زيد حداد]]")}
    pages["زيد حداد"] = make_page(PERSON, الجنس="ذكر", تاريخ_الميلاد=date)
    [question] = preview("author_facts", pages).questions
    assert question.question.startswith("في أي") == asks_for_year


@pytest.mark.parametrize(("date", "expected"), [("1990", {"فرنسا"}), ("1840", "anachronism"), ("", "anachronism")])
def test_todays_country_of_a_place_needs_a_recent_person(preview, date, expected):
    pages = {"سالم حداد": make_page(PERSON, مكان_الوفاة="[[نيس]]", تاريخ_الوفاة=date), "فرنسا": make_page(STATE)}
    preview("death_place_facts", pages | {"نيس": make_page(TOWN, البلد="[[فرنسا]]")}).check(expected)


@pytest.mark.parametrize(
    ("country", "birth_year", "is_asked"),
    [("لاتفيا", 1995, True), ("لاتفيا", 1970, False), ("السويد", 1970, True), ("السويد", 1882, False)],
)
def test_country_of_birth_existed_at_the_birth(preview, country, birth_year, is_asked):
    pages = {
        "سالم حداد": make_page(PERSON, مكان_الميلاد="[[زمردة]]", تاريخ_الميلاد=birth_year),
        country: make_page(STATE),
    }
    result = preview("birthplace_facts", pages | {"زمردة": make_page(TOWN, البلد=f"[[{country}]]")})
    result.check({country} if is_asked else "anachronism")


@pytest.mark.parametrize(("country", "expected"), [("", {"بيرو"}), ("[[كندا]]", "contradicted")])
def test_capital_that_lies_in_another_country_is_a_wrong_link(preview, country, expected):
    pages = {"سالم حداد": make_page(PERSON, مكان_الميلاد="[[ليما]]", تاريخ_الميلاد="1970"), "كندا": make_page(STATE)}
    pages |= {"ليما": make_page(TOWN, البلد=country), "بيرو": make_page(STATE, العاصمة="[[ليما]]")}
    preview("birthplace_capital_of", pages).check(expected)


FILM = "صندوق معلومات فيلم"


@pytest.mark.parametrize(
    ("title", "namesakes", "is_asked"),
    [
        ("الطريق (فيلم)", {}, True),
        ("الطريق (فيلم)", {"الطريق": "الطريق ممر معبّد تسلكه المركبات."}, True),
        ("الطريق (فيلم)", {"الطريق (رواية)": "الطريق رواية صدرت عام 1964."}, True),
        ("الطريق (فيلم)", {"الطريق (فيلم 2009)": "الطريق عمل أمريكي."}, False),
        ("الطريق (فيلم)", {"الطريق": "الطريق فيلم إيطالي."}, False),
        ("الطريق (فيلم)", {"الطريق": make_page(FILM, المخرج="[[سامي نجار]]")}, False),
        ("الطريق (فيلم 1964)", {}, False),
    ],
)
def test_noun_tells_a_film_apart_only_if_no_namesake_may_be_a_film(preview, title, namesakes, is_asked):
    pages = {
        title: make_infobox(FILM, "الطريق فيلم صدر عام 1964.", المخرج="[[كريم حداد]]", **{"تاريخ الصدور": "1964"}),
        "كريم حداد": make_page(PERSON, تاريخ_الميلاد="3 مايو 1926"),
    }
    result = preview("director_facts", pages | namesakes)
    result.check({"3 مايو 1926"} if is_asked else "shared_name")
    assert all("فيلم «الطريق» الصادر عام 1964" in question.question for question in result.questions)


@pytest.mark.parametrize(
    ("born", "expected"), [("1900", "uncorroborated"), ("1 يناير 1900", "uncorroborated"), ("1901", {"1901"})]
)
def test_placeholder_birth_date_is_not_asked(preview, born, expected):
    pages = {"الطريق": make_page(FILM, المخرج="[[كريم حداد]]"), "كريم حداد": make_page(PERSON, تاريخ_الميلاد=born)}
    preview("director_facts", pages).check(expected)


@pytest.mark.parametrize(
    ("shared_count", "population", "namesakes", "is_asked"),
    [
        (6, 400, {}, False),
        (6, 9000, {}, True),
        (2, 400, {}, True),
        (6, 149_000, {"كيسي (ولاية أخرى)": 137_000}, False),
        (6, 800_000, {"كيسي (ولاية أخرى)": 900}, True),
    ],
)
def test_small_town_is_doubtful_where_most_names_are_shared(
    preview, monkeypatch, shared_count, population, namesakes, is_asked
):
    monkeypatch.setattr("acqad.generators.mining.small_places.MIN_PLACE_COUNT", 3)
    towns = {f"سبرينغفيلد (ولاية {number})": 800 for number in range(shared_count)}
    towns |= {"كيسي": population, "دنفر": 600_000, "بوسطن": 650_000} | namesakes
    pages = {name: make_page(TOWN, البلد="[[كندا]]", عدد_السكان=f"{size} (2010)") for name, size in towns.items()}
    pages["كندا"] = make_page(STATE, المساحة="9,984,670")
    pages["كريم حداد"] = make_page(PERSON, مكان_الميلاد="[[كيسي]]", الجنسية="[[كندا]]")
    result = preview("birthplace_facts", pages)
    assert (bool(result.questions), "shared_name" in result.reasons) == (is_asked, not is_asked)


def test_film_and_novel_of_one_title_are_valid_in_one_dataset(preview, tmp_path):
    pages = {
        "الطريق (فيلم)": make_infobox(FILM, "فيلم صدر عام 1964.", المخرج="[[كريم حداد]]", **{"تاريخ الصدور": "1964"}),
        "الطريق (رواية)": make_page("صندوق معلومات كتاب", المؤلف="[[سامي نجار]]"),
        "كريم حداد": make_page(PERSON, تاريخ_الميلاد="3 مايو 1926"),
        "سامي نجار": make_page(PERSON, تاريخ_الميلاد="9 مارس 1911"),
    }
    preview("director_facts", pages)
    settings = {"only": ["director_facts", "author_facts"], "distractors": 0, "splits": (1, 0, 0)}
    dataset = acqad.generate(tmp_path / "dataset", graph=tmp_path / "graph", **settings)
    assert [question.anchors for question in dataset] == [["الطريق"], ["الطريق"]]
    assert acqad.validate(dataset).faults == {}
