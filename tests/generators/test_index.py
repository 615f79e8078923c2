"""The index: an update against a full build, and the cache."""

import os
import time

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import acqad
from acqad.generators.index import builder, eviction
from acqad.generators.index.cache import compute_index_key, find_index, write_index
from acqad.generators.index.tables import FactIndex
from acqad.kg.build import build_graph
from acqad.kg.store.graph import Graph
from acqad.queries.lexicon import Lexicon
from acqad.runtime.cache import get_cache_directory
from tests.support.sources import (
    CITY,
    COUNTRY,
    HUMAN,
    get_schema,
    make_dump,
    make_export,
    make_item,
    make_quantity,
    make_year,
)

LEXICON = Lexicon()
TITLES = ["الجزائر", "المغرب", "وهران", "سيدي بلعباس", "سالم علي", "ليلى عمر", "الباهية", "نادي وهران"]
NAMES = [*TITLES, "المحروسة", "مدينة الجسور السبعة المعلقة القديمة", "كوبا"]
FIRST_LEADS = {
    "الجزائر": "الجزائر دولة تحدها المغرب. تسمى المحروسة.",
    "وهران": "وهران مدينة جزائرية، عدد سكانها 900 نسمة.",
    "سالم علي": "سالم علي كاتب جزائري ولد في وهران عام 1950.",
    "ليلى عمر": "ليلى عمر شاعرة ولدت في المحروسة عام 1960، وعاشت بسيدي بلعباس.",
    "الباهية": "الباهية أغنية عن كوبا وللمغرب ومدينة الجسور السبعة المعلقة القديمة. سمعها 700 عام 1960.",
}
FIRST_ITEMS = [
    make_item("Q1", "الجزائر", "الجزائر", P31=COUNTRY, P47="Q2"),
    make_item("Q2", "المغرب", "المغرب", P31=COUNTRY),
    make_item("Q3", "وهران", "وهران", P31=CITY, P17="Q1", P1082=make_quantity(900)),
    make_item("Q4", "سيدي بلعباس", P31=CITY),
    make_item("Q5", "سالم علي", "سالم علي", P31=HUMAN, P19="Q3", P27="Q1", P569=make_year(1950)),
]
ITEM_IDS = st.sampled_from([item["id"] for item in FIRST_ITEMS])
CLAIMS = st.fixed_dictionaries(
    {"P31": st.sampled_from([CITY, COUNTRY, HUMAN, "Q11424"])},
    optional={
        **dict.fromkeys(("P17", "P19", "P27", "P36", "P47"), ITEM_IDS),
        "P569": st.sampled_from([1950, 1960]).map(make_year),
        "P1082": st.sampled_from([700, 900]).map(make_quantity),
    },
)
SENTENCES = st.builds(
    str.format,
    st.sampled_from(["ولد في {} عام 1960.", "هو كاتب مغربي من {}.", "تقع قرب {}.", "عاصمتها {}."]),
    st.sampled_from(NAMES),
)
PAGES = st.dictionaries(st.sampled_from(TITLES), st.lists(SENTENCES, min_size=1, max_size=2).map(" ".join), max_size=2)
TABLE_ROWS = st.sampled_from(
    ["Q5,P19,unknown", "Q5,P19,Q4", "Q5,P27,unknown", "Q5,P569,1960", "Q3,P1082,700", "Q1,P47,unknown", "Q2,P47,Q1"]
)


@st.composite
def draw_additions(draw):
    """Return the files of an addition: a table, or pages and items that are new or replace others."""
    if draw(st.integers(0, 3)) == 3:
        rows = draw(st.lists(TABLE_ROWS, min_size=1, max_size=2, unique_by=lambda row: row[:6]))
        return {"facts.csv": "\n".join(["subject,property,value", *rows])}
    items = []
    for index in draw(st.lists(st.integers(0, len(TITLES) - 1), min_size=1, max_size=2, unique=True)):
        label, aliases = (
            draw(st.sampled_from([TITLES[index], *NAMES])),
            draw(st.lists(st.sampled_from(NAMES), max_size=1)),
        )
        title = None if index == 3 else TITLES[index]
        items.append(make_item(f"Q{index + 1}", label, title, aliases, **draw(CLAIMS)) | {"lastrevid": 5})
    pages = {title: f"{title} {text}" for title, text in draw(PAGES).items()}
    return {"items.json": make_dump(items)} | ({"pages.xml": make_export(pages)} if pages else {})


def build_indexed_graph(directory, files, *earlier):
    for name, content in files.items():
        (directory / name).write_text(content)

    def write_graph_index(path, delta, start_store_load):
        with Graph(path) as graph:
            write_index(graph, LEXICON, 1, None, delta, start_store_load)

    paths = [*earlier, *(directory / name for name in files)]
    return build_graph(paths, directory / "graph", get_schema(), write_index=write_graph_index)


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir() if not path.name.startswith("hop-types")}


def assert_equals_full_index(graph, directory):
    (directory / "full").mkdir()
    builder.build_index(graph, LEXICON, directory / "full", compute_index_key(graph, LEXICON), 1, None)
    files, expected = read_files(graph.path / "index"), read_files(directory / "full")
    assert [name for name in files | expected if files.get(name) != expected.get(name)] == []


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    leads = FIRST_LEADS | {f"مقالة {number}": "مقالة قصيرة." for number in range(20)}
    files = {"pages.xml": make_export(leads), "items.json": make_dump(FIRST_ITEMS)}
    return build_indexed_graph(tmp_path_factory.mktemp("earlier"), files).path


@pytest.fixture
def described_ids(monkeypatch):
    """The ids of the entities whose texts are read, from now on."""
    entity_ids, describe_batch = [], builder.describe_batch

    def record_batch(task):
        batch = describe_batch(task)
        entity_ids.extend(batch.records["id"].to_pylist())
        return batch

    monkeypatch.setattr(builder, "describe_batch", record_batch)
    return entity_ids


@settings(max_examples=25)
@given(files=draw_additions())
@example(files={"facts.csv": "subject,property,value\nQ5,P19,Q4\nQ5,P569,1960"})
@example(files={"facts.csv": "subject,property,value\nQ1,P47,unknown\nكوبا,class,city\nكوبا,P17,Q1"})
@example(files={"items.json": make_dump([make_item("Q2", "المغرب", "المغرب", NAMES[-3:], P31=CITY)])})
@example(files={"items.json": make_dump([make_item("Q6", "ليلى عمر", "ليلى عمر", P31=HUMAN, P19="Q4")])})
def test_updated_index_has_the_bytes_of_a_full_build(earlier, tmp_path_factory, files):
    directory = tmp_path_factory.mktemp("update")
    assert_equals_full_index(build_indexed_graph(directory, files, earlier), directory)


def test_update_reads_only_the_changed_entity_and_those_that_mention_a_new_name(earlier, tmp_path, described_ids):
    (tmp_path / "facts.csv").write_text("subject,property,value\nQ5,P569,1960")
    graph = acqad.build([earlier, tmp_path / "facts.csv"], tmp_path / "graph")
    assert set(described_ids) == {"Q5", "page:ليلى عمر", "page:الباهية"}
    assert_equals_full_index(graph, tmp_path)


@pytest.mark.parametrize("name", ["header.json", "records.arrow", "spellings.digest.npy", "entities.data.npy"])
def test_damaged_earlier_index_is_not_reused(earlier, tmp_path, name):
    copy = earlier.copy(tmp_path / "earlier")
    os.truncate(copy / "index" / name, 140)
    graph = build_indexed_graph(tmp_path, {"facts.csv": "subject,property,value\nQ3,P1082,700"}, copy)
    assert_equals_full_index(graph, tmp_path)


def test_index_does_not_depend_on_the_size_of_tasks(earlier, tmp_path, monkeypatch):
    monkeypatch.setattr(builder, "ENTITIES_IN_A_TASK", 3)
    assert_equals_full_index(Graph(earlier), tmp_path)


def test_index_returns_each_entity_with_its_whole_lead(tmp_path):
    leads = FIRST_LEADS | {"سالم علي": "سالم علي كاتب. لعب مع و و. ولد في وهران."}
    graph = build_indexed_graph(tmp_path, {"pages.xml": make_export(leads), "items.json": make_dump(FIRST_ITEMS)})
    index = FactIndex(graph.path / "index")
    assert index.nodes.gap_mask[index.find_node("Q5")] == 0b10
    entity_ids = ["Q1", "Q2", "Q3", "Q5"]
    assert [index.read_entity(index.find_node(each)) for each in entity_ids] == list(map(graph.entity, entity_ids))


def test_graph_without_facts_is_indexed_and_updated(tmp_path_factory):
    first, second = tmp_path_factory.mktemp("first"), tmp_path_factory.mktemp("second")
    earlier = build_indexed_graph(first, {"pages.xml": make_export(FIRST_LEADS)})
    files = {"facts.csv": "subject,property,value\nوهران,class,city\nوهران,P1082,900"}
    assert_equals_full_index(build_indexed_graph(second, files, earlier.path), second)


def test_cache_keeps_recently_used_indexes_and_foreign_files(earlier, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    cache, graph = get_cache_directory(), Graph(earlier.copy(tmp_path / "graph"))
    (graph.path / "index" / "header.json").unlink()

    def set_age(path, hours):
        os.utime(path, (time.time() - 3600 * hours,) * 2)

    def create_directory(name, hours):
        (cache / name).mkdir()
        (cache / name / "data").write_bytes(bytes(10**6))
        set_age(cache / name, hours)
        return name

    kept = {create_directory(*each) for each in ((f"index-{1:024}", 0), (f"index-{2:024}", 2), ("index-notes", 999))}
    kept.add(create_directory(".index-running", 2))
    create_directory(f"index-{3:024}", 3)
    create_directory(".index-killed", 999)
    monkeypatch.setattr(eviction, "MAX_CACHED_BYTES", 2_500_000)
    directory = find_index(graph, LEXICON)
    assert {path.name for path in cache.iterdir()} == kept | {directory.name}

    set_age(directory, 999)
    assert find_index(graph, LEXICON) == directory
    monkeypatch.setattr(eviction, "MAX_CACHED_BYTES", 0)
    eviction.evict_indexes(cache)
    assert set(cache.glob("index-" + "?" * 24)) == {directory, cache / f"index-{1:024}"}
