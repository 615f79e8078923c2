"""Building from an earlier graph and a few more sources, compared with building from all the sources."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import asdict

import acqad
from acqad.authoring import preview_questions
from acqad.kg.build import build_graph
from acqad.kg.iris import PREFIXES
from acqad.runtime.errors import AcqadError
from tests.support.sources import (
    CITY,
    COUNTRY,
    HUMAN,
    build_test_graph,
    get_schema,
    get_values,
    make_dump,
    make_export,
    make_infobox,
    make_item,
    make_quantity,
)

TOWN = "معلومات مدينة"
PAGES = {
    "الجزائر": "الجزائر دولة.",
    "وهران": make_infobox(TOWN, "وهران مدينة.", البلد="[[الجزائر]]", عدد_السكان="500,000", المساحة="64 كم²"),
    "عنابة": make_infobox(TOWN, "عنابة مدينة.", الارتفاع="3 م"),
    "سالم علي": make_infobox("صندوق معلومات شخص", "سالم علي كاتب.", مكان_الميلاد="[[تلمسان]]"),
}
METRE = "Q11573"
ITEMS = [
    make_item("Q1", "الجزائر", "الجزائر", P31=COUNTRY),
    make_item("Q2", "وهران", "وهران", P31=CITY, P17="Q1", P2044=make_quantity(101, METRE)),
    make_item("Q3", "عنابة", "عنابة", P31=CITY, P2044=make_quantity(90, METRE)),
    make_item("Q50", None, P279=CITY),
    make_item("Q4", "سطيف", P31="Q50"),
]
RDF = "<http://www.wikidata.org/entity/Q2> <urn:acqad:property:P2044> 110 ."
ADDITIONS = {
    "new page": ({"باتنة": make_infobox(TOWN, "باتنة مدينة.", البلد="[[الجزائر]]")}, []),
    "new item": ({}, [make_item("Q9", "ليلى عمر", P31=HUMAN, P19="Q4", P27="Q1")]),
    "item of an inherited class": ({}, [make_item("Q9", "بسكرة", P31="Q50")]),
    "corrected page": ({"وهران": make_infobox(TOWN, "وهران ميناء.", البلد="[[الجزائر]]", عدد_السكان="803,329")}, []),
    "page that contradicts its item": ({"وهران": make_infobox(TOWN, الارتفاع="900 م")}, []),
    "page that stays in doubt": ({"عنابة": make_infobox(TOWN, الارتفاع="4 م")}, []),
    "corrected item": ({}, [make_item("Q2", "وهران", "وهران", P31=CITY, P2044=make_quantity(110, METRE))]),
    "item of a linked title": ({}, [make_item("Q9", "تلمسان", "تلمسان", P31=CITY, P17="Q1")]),
    "item of a page": ({}, [make_item("Q9", "سالم علي", "سالم علي", P31=HUMAN, P27="Q1")]),
    "namesake": ({"وهران (فيلم)": "وهران فيلم."}, []),
    "disambiguation page": ({"وهران (توضيح)": "{{توضيح}}"}, []),
}


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    directory = tmp_path_factory.mktemp("earlier")
    graph = build_test_graph(directory, PAGES, ITEMS)
    for name in ("pages.xml", "items.json"):
        (directory / name).unlink()
    return graph


def describe_graph(graph):
    entities = {entity.id: asdict(entity) for entity in graph.iterate_entities()}
    # The table of subjects and the table of names are read apart from the entities.
    subjects = {spec.id: graph.list_subjects(spec.id) for spec in get_schema().properties}
    names = {each["label"]: [match.id for match in graph.find_entities(each["label"])] for each in entities.values()}
    counts = {name: graph.manifest.counts[name] for name in ("entities", "facts", "triples", "articles")}
    articles = list(graph.iterate_articles())
    return entities, subjects, names, articles, graph.manifest.classes, set(map(str, graph.store)), counts


@pytest.mark.parametrize("name", [*ADDITIONS, "RDF"])
def test_earlier_graph_with_new_files_equals_a_full_build(earlier, tmp_path, name):
    pages, items = ADDITIONS.get(name, ({}, []))
    files = {"new.xml": make_export(pages).replace("<id>101<", "<id>901<")} if pages else {}
    files |= {"new.json": make_dump([item | {"lastrevid": 5} for item in items])} if items else {}
    files = files or {"new.ttl": RDF}
    expected = describe_graph(build_test_graph(tmp_path / "full", PAGES, ITEMS, files))
    paths = [earlier.path, *(tmp_path / "full" / file_name for file_name in files)]
    graph = build_graph(paths, tmp_path / "graph", get_schema())
    assert describe_graph(graph) == expected
    assert graph.manifest.digest != earlier.manifest.digest


def test_graph_is_updated_in_place_and_gives_questions_on_the_new_fact(tmp_path):
    (tmp_path / "items.json").write_text(make_dump(ITEMS))
    (tmp_path / "pages.xml").write_text(make_export(PAGES))
    (tmp_path / "facts.csv").write_text("subject,property,value\nسالم علي,P19,وهران\nوهران,P2044,110\n")
    acqad.build([tmp_path / "items.json", tmp_path / "pages.xml"], tmp_path / "graph", workers=1)
    graph = acqad.build([tmp_path / "graph", tmp_path / "facts.csv"], tmp_path / "graph", workers=1)
    assert [source.name for source in graph.manifest.sources] == ["items.json", "pages.xml", "facts.csv"]
    questions, _ = preview_questions(Path("birthplace_facts"), graph=graph.path, size=20)
    assert "110 م" in {question.answer for question in questions}


def test_table_correction_survives_a_later_page(earlier, tmp_path):
    (tmp_path / "facts.csv").write_text("subject,property,value\nوهران,P1082,803329\n")
    (tmp_path / "new.xml").write_text(make_export({"وهران": PAGES["وهران"]}))
    build_graph([earlier.path, tmp_path / "facts.csv"], tmp_path / "graph", get_schema())
    graph = build_graph([tmp_path / "graph", tmp_path / "new.xml"], tmp_path / "graph", get_schema())
    assert get_values(graph, "Q2", "P1082") == ["803329"]


def test_incompatible_earlier_graph_is_refused(earlier, tmp_path):
    other = build_test_graph(tmp_path, PAGES)
    with pytest.raises(AcqadError, match="takes one earlier graph"):
        build_graph([earlier.path, other.path], tmp_path / "out", get_schema())
    with pytest.raises(AcqadError, match="another lexicon"):
        build_graph([earlier.path], tmp_path / "out", get_schema(), lexicon={"class port": "0"})
    record = {"title": "وهران", "text": "وهران مدينة.", "wikidata_id": "Q77"}
    (tmp_path / "moved.jsonl").write_text(json.dumps(record))
    with pytest.raises(AcqadError, match="belongs to Q2 in the earlier graph and to Q77"):
        build_graph([earlier.path, tmp_path / "moved.jsonl"], tmp_path / "out", get_schema())


def test_index_writer_receives_the_ids_of_all_changed_entities(earlier, tmp_path):
    (tmp_path / "facts.csv").write_text("subject,property,value\nوهران,P1082,803329\n")
    (tmp_path / "new.json").write_text(make_dump(ADDITIONS["item of a linked title"][1]))
    paths, deltas = [earlier.path, tmp_path / "facts.csv", tmp_path / "new.json"], []
    graph = build_graph(paths, tmp_path / "graph", get_schema(), write_index=lambda _, delta, __: deltas.append(delta))
    ids = {entity.id for each in (earlier, graph) for entity in each.iterate_entities()}
    expected = {each for each in ids if earlier.find_entity(each) != graph.find_entity(each)}
    assert expected == {"Q2", "Q9", "page:تلمسان", "page:سالم علي"}
    assert [(delta.earlier.path, delta.changed_ids) for delta in deltas] == [(earlier.path, expected)]


@pytest.mark.parametrize("file_name", ["facts.csv", "new.xml"])
def test_addition_leaves_the_earlier_graph_unchanged_and_outlives_it(tmp_path, file_name):
    def read_files():
        return {path: path.read_bytes() for path in earlier.path.rglob("*") if path.is_file()}

    (tmp_path / "facts.csv").write_text("subject,property,value\nوهران,P1082,803329\n")
    (tmp_path / "new.xml").write_text(make_export(ADDITIONS["corrected page"][0]))
    earlier = build_test_graph(tmp_path / "earlier", PAGES, ITEMS)
    expected_files = read_files()
    graph = build_graph([earlier.path, tmp_path / file_name], tmp_path / "graph", get_schema())
    assert read_files() == expected_files
    assert (graph.path / "articles.sqlite").samefile(earlier.path / "articles.sqlite") == (file_name == "facts.csv")
    shutil.rmtree(earlier.path)
    assert graph.entity("Q1").lead == ("الجزائر دولة.",)
    assert graph.store.query("ASK { wd:Q2 wdt:P1082 803329 ; wdt:P17 wd:Q1 }", prefixes=PREFIXES)
