import resource

import pytest

from acqad import graphs
from acqad.kg.store.graph import Graph
from tests.support.cluster import start_failing_cluster
from tests.support.commands import run_until_killed
from tests.support.invented_wiki import write_wiki
from tests.support.sources import make_export, make_infobox

DETERMINISTIC_FILES = ("manifest.json", "entities.sqlite", "articles.sqlite")


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    return write_wiki(tmp_path_factory.mktemp("wiki"), 1200, workers=1)


@pytest.fixture(scope="module")
def expected_content(wiki, tmp_path_factory):
    return read_graph_content(graphs.build(wiki, tmp_path_factory.mktemp("one") / "graph", workers=1).path)


@pytest.fixture
def previous_graph(tmp_path):
    (tmp_path / "earlier.xml").write_text(make_export({"وهران": "مدينة."}))
    return graphs.build(tmp_path / "earlier.xml", tmp_path / "graph").path


def read_graph_content(directory):
    return [(directory / name).read_bytes() for name in DETERMINISTIC_FILES], set(Graph(directory).store)


def test_build_prints_counts_rejections_and_unknown_fields(cli, tmp_path):
    page = make_infobox("معلومات مدينة", الارتفاع="5 - 90 م", التميمة="أسد", المساحة="64 كم²")
    (tmp_path / "pages.xml").write_text(make_export({"وهران": page}))
    lines = cli("build", "pages.xml", "--out", "graph", cwd=tmp_path).stdout.splitlines()
    assert [" ".join(line.split()) for line in lines] == [
        "Read: infoboxes 1, pages 1",
        "Dropped:",
        "1 infobox value: range",
        "Commonest fields that the lexicon does not know:",
        "1 التميمة",
        "Classes: city 1",
        "Wrote graph: entities 1, facts 1, triples 9, articles 1",
    ]


def test_user_lexicon_adds_field(cli, tmp_path):
    (tmp_path / "pages.xml").write_text(make_export({"وهران": make_infobox("معلومات مدينة", التميمة="[[أسد]]")}))
    (tmp_path / "own.yaml").write_text("properties:\n  mascot: {kind: entity, label: التميمة}\n")
    cli("build", "pages.xml", "--queries", ".", "--out", "graph", cwd=tmp_path)
    assert cli("sparql", "--graph", "graph", "SELECT ?m { ?a acq:mascot ?m }", cwd=tmp_path).stdout == "m\npage:أسد\n"


def test_foreign_output_directory_is_not_replaced(cli, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    assert "thesis.txt" in cli("build", "starter", "--out", tmp_path, status=1).stderr
    assert "absent.xml: No such file" in cli("build", "absent.xml", "--out", tmp_path / "graph", status=1).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_starter_graph_is_cached_by_content(tmp_path, monkeypatch):
    (wiki_file := tmp_path / "pages.xml").write_text(make_export({"مصر": make_infobox("معلومات بلد", المساحة=9)}))
    monkeypatch.setattr(graphs, "STARTER_WIKI", wiki_file)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    graph = graphs.open_starter_graph()
    written = (graph.path / "manifest.json").stat().st_mtime_ns
    assert graph.manifest == graphs.build("starter", tmp_path / "graph").manifest and graph.manifest.starter
    assert (graphs.open_graph(None).path / "manifest.json").stat().st_mtime_ns == written
    (queries := tmp_path / "queries").mkdir()
    (queries / "own.yaml").write_text("records:\n  بلد الأهرام: مصر\n")
    assert graphs.open_starter_graph(queries).manifest.digest != graph.manifest.digest


def test_two_workers_give_the_same_bytes(cli, wiki, expected_content, tmp_path):
    cli("build", *reversed(wiki), "--out", tmp_path / "graph", "--workers", 2)
    assert read_graph_content(tmp_path / "graph") == expected_content


@pytest.mark.slow
def test_cluster_with_killed_worker_gives_same_bytes(cli, wiki, expected_content, tmp_path):
    with start_failing_cluster(tmp_path / "dask") as address:
        cli("build", *wiki, "--out", tmp_path / "graph", "--scheduler", address)
    assert read_graph_content(tmp_path / "graph") == expected_content


@pytest.mark.slow
def test_killed_build_keeps_previous_graph_and_resumes(cli, wiki, expected_content, previous_graph, tmp_path):
    before = read_graph_content(previous_graph)
    run_until_killed("read/*.shard", 1, "build", *wiki, "--out", previous_graph, "--workers", 2)
    assert read_graph_content(previous_graph) == before
    assert "Resuming after" in cli("build", *wiki, "--out", previous_graph).stderr
    assert read_graph_content(previous_graph) == expected_content
    assert sorted(path.name for path in tmp_path.iterdir()) == ["earlier.xml", "graph"]


@pytest.mark.parametrize("max_file_bytes", [1000, 1_000_000])
def test_full_disk_keeps_previous_graph(cli, wiki, previous_graph, max_file_bytes):
    before = read_graph_content(previous_graph)

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (max_file_bytes, max_file_bytes))

    result = cli("build", *wiki, "--out", previous_graph, "--workers", 1, preexec_fn=limit_file_size, status=1)
    assert result.stderr.startswith(f"acqad: {previous_graph}") and len(result.stderr.splitlines()) == 1
    assert read_graph_content(previous_graph) == before


def test_small_shards_and_several_loads_give_the_same_graph(wiki, expected_content, tmp_path, monkeypatch):
    monkeypatch.setattr("acqad.kg.build.ENTITIES_PER_SHARD", 400)
    monkeypatch.setattr("acqad.kg.store.triple_loader._BULK_LOAD_BYTES", 1 << 19)
    graph = graphs.build(wiki, tmp_path / "graph", workers=2)
    assert set(graph.store) == expected_content[1]
    assert graph.list_subjects("P19") == [entity.id for entity in graph.iterate_entities() if "P19" in entity.facts]
