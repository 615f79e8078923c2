"""How questions name entities and word their steps, and which paths are refused as unsuitable."""

import re

import pytest

import acqad
from acqad.authoring import preview_questions
from acqad.dataset.rejections import Reason
from acqad.generators.rendering.naming import Namer
from acqad.generators.rendering.wording import expand_frames
from acqad.kg.model import Entity, Fact
from acqad.queries.frames import load_frames
from acqad.queries.hop_type import SHIPPED_DIRECTORY
from acqad.queries.lexicon import Lexicon
from acqad.queries.template import Phrase, parse_template

LEXICON = Lexicon()


def make_entity(label, class_name, lead="", gender=None, **facts):
    return Entity(
        id=label,
        label=label,
        classes=(class_name,) if class_name else (),
        gender=gender,
        lead=(f"{label} {lead}",) if lead else (),
        facts={key: (Fact(text, text, "wikidata"),) for key, text in facts.items()},
    )


@pytest.mark.parametrize(
    ("entity", "text", "gender"),
    [
        (make_entity("سمير حداد", "person", "هو رسام لبناني.", "m"), "الرسام سمير حداد", "m"),
        (make_entity("ليلى حداد", "person", "(1950) هي لاعبة كرة قدم."), "لاعبة كرة القدم ليلى حداد", "f"),
        (make_entity("ليلى حداد", "person", "سيدة أعمال."), "سيدة الأعمال ليلى حداد", "f"),
        (make_entity("ليلى حداد", "person", "مهندسة معمارية."), "المهندسة المعمارية ليلى حداد", "f"),
        (make_entity("ليلى حداد", "athlete", gender="f", P106="ممثل"), "الممثلة ليلى حداد", "f"),
        (make_entity("سمير حداد", "person", "ضابط وسياسي مصري.", "m"), "السياسي سمير حداد", "m"),
        (make_entity("سمير حداد", "person", "هو ابن شاعر وكاتب."), "سمير حداد", "m"),
        (make_entity("سمير حداد", "person", P106="ممثل"), "سمير حداد", None),
        (make_entity("الملك غازي", "person", "ملك عراقي.", "m"), "الملك غازي", "m"),
        (make_entity("الأيام", "book", "هي رواية."), "رواية «الأيام»", "f"),
        (make_entity("بونه", "city"), "مدينة بونه", "f"),
        (make_entity("سان موريتز", "city", "هي بلدة."), "بلدة سان موريتز", "f"),
        (make_entity("المدينة المنورة", "city"), "المدينة المنورة", "f"),
        (Entity(id="Q398", label="البحرين", classes=("country",), ambiguous=True), "البحرين", "f"),
        (make_entity("الجمل ذو السنامين", "animal"), "«الجمل ذو السنامين»", "m"),
        (make_entity("اللغة الإسبانية", None), "اللغة الإسبانية", "f"),
        (make_entity("ساتون هوو", None), "«ساتون هوو»", None),
    ],
)
def test_name_says_what_the_entity_is(entity, text, gender):
    assert Namer(LEXICON).name_entity(entity)[:2] == (text, gender)


@pytest.mark.parametrize(
    ("entity", "is_clear"),
    [
        (make_entity("نويمي", "person", gender="f"), False),
        (make_entity("نويمي", "person", "هي مغنية."), True),
        (make_entity("آنگون", "person", "هي مغنية."), False),
    ],
)
def test_single_name_needs_a_descriptor_and_arabic_letters(entity, is_clear):
    assert Namer(LEXICON).get_name(entity).is_clear == is_clear


@pytest.mark.parametrize(
    ("lead", "text"), [("صدر عام 1970.", "فيلم «الأرض» الصادر عام 1970"), ("فيلم.", "فيلم «الأرض»")]
)
def test_qualifier_needs_the_year_in_the_lead(lead, text):
    assert Namer(LEXICON).get_name(make_entity("الأرض", "film", lead, P577="1970")).qualified.text == text


@pytest.mark.parametrize(
    ("facts", "verb"), [({"P569": "1980"}, "تحمل"), ({"P570": "1999"}, "كانت تحمل"), ({"P569": "1850"}, "كانت تحمل")]
)
def test_verb_is_past_for_the_dead(facts, verb):
    slots = {"x": Namer(LEXICON).name_entity(make_entity("ليلى حداد", "person", gender="f", **facts))}
    assert parse_template("{x:يحمل/تحمل/كان يحمل/كانت تحمل}").fill(slots) == verb


def test_tensed_wording_does_not_fit_a_person_without_dates():
    slots = {"x": Namer(LEXICON).name_entity(make_entity("ليلى حداد", "person", gender="f"))}
    assert not parse_template("{x:يحمل/تحمل/كان يحمل/كانت تحمل}").fits(slots)
    assert parse_template("{x:وُلد/وُلدت}").fits(slots)


def test_agreement_with_two_forms_ignores_the_tense():
    assert parse_template("{x:يقع/تقع}").fill({"x": Phrase("", "f", is_past=True)}) == "تقع"


@pytest.mark.parametrize(
    ("class_name", "entry_name", "stem"),
    [("athlete", "stature", "أي هؤلاء الرياضيين"), ("city", "area", "أي هذه المدن")],
)
def test_demonstrative_suits_the_class(class_name, entry_name, stem):
    forms = expand_frames(load_frames().kinds["among"], LEXICON.properties[entry_name], LEXICON.classes[class_name])
    assert [form[0].text.startswith(stem) for form in forms if form[0].text.startswith("أي")] == [True]


def make_page(infobox, lead, **rows):
    body = "".join(f"| {name.replace('_', ' ')} = {value}\n" for name, value in rows.items())
    return f"{{{{{infobox}\n{body}}}}}\n{lead}\n"


def make_person(name, definition, born, died="", **rows):
    lead = f"'''{name}''' {definition}."
    return make_page("معلومات شخص", lead, الجنس="ذكر", تاريخ_الميلاد=born, تاريخ_الوفاة=died, **rows)


def make_city(name, country, **rows):
    return make_page("معلومات مدينة", f"'''{name}''' مدينة في [[{country}]].", البلد=f"[[{country}]]", **rows)


def make_country(name, population, code):
    lead = f"'''{name}''' دولة. بلغ عدد سكانها {population} نسمة عام 2019."
    return make_page("معلومات بلد", lead, عدد_السكان=f"{population} (2019)", رمز_الاتصال=code)


def make_club(name, city, founded):
    return make_page("معلومات نادي كرة قدم", f"'''{name}''' ناد.", المقر=f"[[{city}]]", تاريخ_التأسيس=founded)


PAGES = {
    "فرنسا": make_country("فرنسا", "67,000,000", "+33"),
    "إسبانيا": make_country("إسبانيا", "47,000,000", "+34"),
    "مالطا": make_country("مالطا", "500,000", "+356"),
    "كوسوفو": make_country("كوسوفو", "1,800,000", "+383"),
    "نانت": make_city("نانت", "فرنسا", الارتفاع="20 م", تاريخ_التأسيس="1200"),
    "طليطلة": make_city("طليطلة", "إسبانيا", الارتفاع="90 م", تاريخ_التأسيس="1210"),
    "سرقسطة": make_city("سرقسطة", "إسبانيا", الارتفاع="50 م", المساحة="970 كم²"),
    "نادي طليطلة": make_club("نادي طليطلة", "طليطلة", "1943"),
    "نادي النجمة": make_club("نادي النجمة", "طليطلة", "1950"),
    "سمير حداد": make_person("سمير حداد", "رسام", "1950", مكان_الميلاد="[[نانت]]", الجنسية="[[مالطا]]"),
    "فريد نجار": make_person("فريد نجار", "شاعر فرنسي", "1940", "1999", الجنسية="[[فرنسا]]"),
    "وليد خباز": make_person("وليد خباز", "شاعر إسباني", "1850", "1920", الجنسية="[[إسبانيا]]"),
    "كريم صباغ": make_person("كريم صباغ", "شاعر إسباني", "", الجنسية="[[إسبانيا]]"),
    "نادر الأول": make_person("نادر الأول", "ملك إسباني", "1960", الجنسية="[[إسبانيا]]"),
}


@pytest.fixture(scope="module")
def preview(tmp_path_factory):
    directory = tmp_path_factory.mktemp("wording")
    (directory / "pages").mkdir()
    for title, text in PAGES.items():
        (directory / "pages" / f"{title}.wiki").write_text(text, encoding="utf-8")
    acqad.build(directory / "pages", directory / "graph")
    return lambda name: preview_questions(SHIPPED_DIRECTORY / f"{name}.rq", graph=directory / "graph", size=50)


def collect_anchors(questions):
    return {anchor for question in questions for anchor in question.anchors}


def test_fused_steps_are_worded_as_one(preview):
    questions, _ = preview("birth_country_facts")
    assert {question.answer for question in questions} == {"+33", "67,000,000"}
    for question in questions:
        assert re.search("(الذي وُلد فيه|التي وُلد فيها) الرسام سمير حداد؟$", question.question)
        assert len(question.decomposition) == 3
        assert ("عام 2019" in question.question) == (question.answer != "+33")


def test_citizenship_is_not_asked_of_the_long_dead_a_ruler_or_from_one_source(preview):
    questions, rejections = preview("citizenship_facts")
    assert collect_anchors(questions) == {"فريد نجار"}
    assert {Reason.ANACHRONISM, Reason.OBVIOUS_COUNTRY, Reason.UNCORROBORATED} <= rejections.keys()


def test_name_of_a_club_does_not_lead_to_its_country(preview):
    questions, rejections = preview("headquarters_country_facts")
    assert not questions
    assert rejections[Reason.OBVIOUS_COUNTRY]


def test_figures_are_compared_in_their_year_and_within_a_scale(preview):
    questions, rejections = preview("country_choice")
    assert collect_anchors(questions) == {"فرنسا", "إسبانيا"}
    assert all(re.search("كانت (أكثر|أقل) سكانًا عام 2019: ", question.question) for question in questions)
    assert {Reason.DISTANT_VALUES, Reason.DISPUTED_ENTITY} <= rejections.keys()


def test_stem_replaces_the_noun_and_a_territory_has_no_elevation(preview):
    [question], _ = preview("city_choice")
    assert re.fullmatch("أي المدينتين .*: (نانت أم طليطلة|طليطلة أم نانت)؟", question.question)


def test_founding_dates_of_clubs_are_compared_and_those_of_cities_are_not(preview):
    anchors = collect_anchors(preview("earlier_choice")[0])
    assert {"نادي طليطلة", "نادي النجمة"} <= anchors
    assert anchors.isdisjoint({"نانت", "طليطلة"})
