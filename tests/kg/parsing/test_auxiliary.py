"""Auxiliary properties: a graph keeps them, and questions use them only once a user's lexicon words them."""

import pytest

from acqad.kg.parsing.infobox import read_fields
from acqad.queries.lexicon import Lexicon
from benchmarks.infobox_rows import measure_rows
from tests.kg.parsing.test_inspected_pages import read_wikitext, summarize_page
from tests.support.sources import get_schema, make_infobox


@pytest.mark.parametrize(
    ("template", "row", "text", "expected"),
    [
        ("معلومات مسرحية", "الإخراج", "[[رامي الدومي]]", {"P57": ["رامي الدومي"]}),
        ("صندوق معلومات دواء", "الإخراج", "كلوي", {}),
        ("تصنيف كائن", "النوع", "الأسد", {}),
        ("منطقة يمنية", "المحافظة", "[[محافظة الدوم]]", {"P131": ["محافظة الدوم"]}),
        ("معلومات صاحب منصب", "الولاية", "[[تكساس]]", {}),
        ("صندوق معلومات منظمة", "الموقع", "[https://example.org الصفحة الرئيسية]", {}),
        ("صندوق معلومات تجمع سكاني", "كثافة سكانية كم2", "تلقائي", {}),
    ],
)
def test_row_is_read_only_in_the_sense_that_its_infobox_has(template, row, text, expected):
    assert summarize_page(read_wikitext(make_infobox(template, **{row: text}))) == expected


@pytest.mark.parametrize(
    ("template", "rows", "expected"),
    [
        ("بلدية جزائرية", {"سكان": "12500", "حزب": "[[حزب الدوم]]"}, {"P1082": ["12500"]}),
        (
            "ص.م شخصية كرة سلة",
            {"فريق1": "[[نادي الدوم]]", "الفريق": "[[نادي الورد]]"},
            {"P54": ["نادي الدوم"], "currentClub": ["نادي الورد"]},
        ),
        ("صندوق معلومات ألبوم", {"ألبوم سابق": "[[ليل الدوم]]"}, {"P155": ["ليل الدوم"]}),
        ("صندوق معلومات مسجد", {"مساحة": "5000"}, {"P2046": ["!wrong_unit"]}),
        ("صندوق معلومات شخص", {"الميلاد": "[[دمشق]]، 5 مايو 1950"}, {"P569": ["1950-05-05"], "P19": ["دمشق"]}),
        ("صندوق معلومات شخص", {"الوفاة": "1950<br>[[نوبة قلبية]]"}, {"P570": ["1950"], "P20": ["!wrong_class"]}),
        ("صندوق معلومات شخص", {"الميلاد": "القرن الثاني<br>[[البصرة]]"}, {"P569": ["!approximate"], "P19": ["البصرة"]}),
    ],
)
def test_rows_give_the_properties_of_their_own_subject(template, rows, expected):
    assert summarize_page(read_wikitext(make_infobox(template, **rows))) == expected


def test_link_to_another_wiki_gives_an_unlinked_name():
    page = read_wikitext(make_infobox("معلومات فيلم", مخرج="[[:en:Rami Doumi|رامي الدومي]]"))
    (value,) = read_fields(page, ("film",), get_schema()).fields["P57"].values
    assert (value.value, value.linked) == ("رامي الدومي", False)


def test_marriage_and_divorce_in_one_note_give_a_term():
    page = read_wikitext(make_infobox("صندوق معلومات شخص", الزوجة="[[ليلى الدومي]] (ز. 1945؛ ط. 1953)"))
    field = read_fields(page, ("person",), get_schema()).fields["P26"]
    assert (field.values, [(value.start, value.end) for value in field.former]) == ((), [("1945", "1953")])


def test_position_takes_its_term_from_the_rows_with_its_number():
    rows = {
        "المنصب": "وزير",
        "بداية الفترة": "2001",
        "المنصب2": "سفير",
        "بداية الفترة2": "1990",
        "نهاية الفترة2": "1995",
    }
    parsed = read_fields(read_wikitext(make_infobox("معلومات صاحب منصب", **rows)), ("person",), get_schema())
    terms = [(value.value, value.start, value.end) for value in parsed.fields["P39"].values]
    assert (terms, parsed.unknown) == ([("وزير", "2001", None), ("سفير", "1990", "1995")], ())


def test_auxiliary_entries_name_known_classes_and_share_kinds_with_their_ids():
    lexicon = Lexicon()
    kinds = {entry.id: entry.kind for entry in lexicon.properties.values()}
    for name, entry in lexicon.auxiliary.items():
        assert name not in lexicon.properties
        assert {*entry.of, *entry.never_of, *entry.to} <= lexicon.classes.keys(), name
        assert kinds.setdefault(entry.id, entry.kind) == entry.kind, name


def test_complete_user_entry_is_not_merged_with_the_auxiliary_entry_of_its_name(tmp_path):
    (tmp_path / "own.yaml").write_text("properties: {genre: {id: P136, kind: entity, label: الصنف}}", encoding="utf-8")
    specs = [spec for spec in Lexicon(tmp_path).build_schema().properties if spec.id == "P136"]
    assert (specs[0].label, specs[0].many, specs[0].of) == ("الصنف", False, ())


def test_auxiliary_property_is_stored_and_is_asked_once_it_has_phrases(cli, tmp_path):
    pages, queries, graph = tmp_path / "pages", tmp_path / "queries", tmp_path / "graph"
    pages.mkdir()
    queries.mkdir()
    book = make_infobox("صندوق معلومات كتاب", المترجم="[[سالم الوردي]]") + "\nليل الدوم رواية."
    person = make_infobox("صندوق معلومات شخص", **{"تاريخ الميلاد": "3 مارس 1950"}) + "\nسالم الوردي مترجم."
    (pages / "ليل الدوم.wiki").write_text(book, encoding="utf-8")
    (pages / "سالم الوردي.wiki").write_text(person, encoding="utf-8")
    cli("build", pages, "--out", graph, "--workers", "1")
    query = "SELECT ?name WHERE { ?book wdt:P655/rdfs:label ?name }"
    assert "سالم الوردي" in cli("sparql", query, "--graph", graph).stdout

    hop_type = "#+ summary: A translator\nSELECT * WHERE { ?anchor wdt:P655 ?person . ?person wdt:P569 ?answer . }"
    (queries / "translator_birth.rq").write_text(hop_type, encoding="utf-8")
    assert "give `translator` its `phrases`" in cli("queries", "check", queries, status=1).stderr
    (queries / "own.yaml").write_text('properties: {translator: {phrases: {"مترجم {x}": m}}}', encoding="utf-8")
    assert (
        "مترجم كتاب «ليل الدوم»"
        in cli("queries", "preview", "translator_birth", "--graph", graph, "--queries", queries).stdout
    )


def test_recent_pages_meet_the_documented_shares(shared):
    counts, _ = measure_rows(shared / "data/arwiki/recent")
    assert counts["share that gives a fact"] >= 0.95
    assert counts["coverage"] >= 0.8
    assert counts["properties in both wikitext and HTML"] > 0
    assert counts["disagreements"] == []
