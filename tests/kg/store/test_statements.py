"""Provenance in SPARQL, the Turtle export, interruption, and graphs of format 1."""

import gzip
import resource
import signal
import subprocess
import sys
import tarfile

import pyoxigraph
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from acqad import graphs
from acqad.arabic.sentences import find_sentence_spans, split_sentences
from acqad.kg.iris import PREFIXES
from acqad.kg.store import paragraphs, sparql
from acqad.queries.lexicon import Lexicon
from tests.support.sources import (
    COUNTRY,
    HUMAN,
    build_test_graph,
    make_claim,
    make_infobox,
    make_item,
    make_quantity,
    make_time,
    make_year,
)


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    rome = make_item(
        "Q1",
        "روما",
        "روما",
        P31=COUNTRY,
        P1082=make_claim(make_quantity(4000000), P585=make_year(14)),
        P35=[make_claim("Q2", P580=make_year(-49), P582=make_year(-44))],
    )
    items = [
        rome | {"lastrevid": 77},
        make_item("Q2", "يوليوس قيصر", P31=HUMAN, P569=make_time("-0100-07-12")),
        make_item("Q3", "أغسطس", "أغسطس", P31=HUMAN),
    ]
    rows = {"المساحة": "١٢٣٤٥٦٧٫٨٩ كم²", "رئيس الدولة": "[[أغسطس]]"}
    return build_test_graph(tmp_path_factory.mktemp("graph"), {"روما": make_infobox("معلومات بلد", **rows)}, items)


def select_rows(graph, query):
    return sorted(tuple(term.value if term else "" for term in row) for row in sparql.run_query(graph.store, query))


def test_statement_node_has_source_date_and_written_form(graph):
    query = """SELECT ?value ?source ?date ?written { wd:Q1 p:P1082|p:P2046 ?node .
        ?node ps:P1082|ps:P2046 ?value ; meta:source ?source .
        OPTIONAL { ?node pq:P585 ?date } OPTIONAL { ?node meta:written ?written } }"""
    assert select_rows(graph, query) == [
        ("1234567.89", "infobox", "", graph.entity("Q1").facts["P2046"][0].written),
        ("4000000", "wikidata", "0014", ""),
    ]


def test_entity_has_page_and_item_revision(graph):
    query = "SELECT ?a ?b ?c { wd:Q1 meta:pageTitle ?a ; meta:pageRevision ?b ; meta:itemRevision ?c }"
    assert select_rows(graph, query) == [("روما", "101", "77")]


def test_office_statements_are_dated_terms_only(graph):
    query = "SELECT ?holder ?source {{ wd:Q1 {} [ ps:P35 ?holder ; meta:source ?source ] }}"
    assert select_rows(graph, query.format("p:P35")) == [(PREFIXES["wd"] + "Q2", "wikidata")]
    assert select_rows(graph, query.format("meta:currentStatement")) == [(PREFIXES["wd"] + "Q3", "infobox")]


def test_turtle_holds_every_triple_exactly(cli, graph, tmp_path):
    cli("sparql", "--graph", graph.path, "--turtle", tmp_path / "graph.ttl")
    text = (tmp_path / "graph.ttl").read_text()
    assert set(pyoxigraph.parse(text, pyoxigraph.RdfFormat.TURTLE)) == set(graph.store)
    assert "1234567.89" in text and '"-0099-07-12"^^xsd:date' in text
    assert len(rdflib.Graph().parse(data=text, format="turtle")) == graph.manifest.counts["triples"]
    for _ in range(2):
        graph.write_turtle(str(tmp_path / "graph.ttl.gz"))
    assert gzip.decompress((tmp_path / "graph.ttl.gz").read_bytes()).decode() == text


def test_turtle_replaces_no_foreign_file_and_leaves_no_partial_file(cli, graph, tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    (tmp_path / "own.ttl").write_text("# own")
    arguments = ("sparql", "--graph", graph.path, "--turtle")
    assert "did not write it" in cli(*arguments, tmp_path / "own.ttl", status=1).stderr
    assert "new.ttl" in cli(*arguments, tmp_path / "new.ttl", status=1, preexec_fn=limit_file_size).stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"own.ttl": "# own"}


def test_interrupt_stops_long_query(graph):
    patterns = " ".join(f"?s{index} ?p{index} ?o{index} ." for index in range(9))
    query = f"SELECT * {{ {{ BIND(1 AS ?first) }} UNION {{ {patterns} FILTER(RAND() > 1) }} }}"
    command = [sys.executable, "-P", "-u", "-m", "acqad", "sparql", "--graph", graph.path, query]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert b"first" in process.stdout.readline()
            # After the first row, the process is inside Oxigraph until the query ends.
            assert b"1" in process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=60) == -signal.SIGINT
        finally:
            process.kill()


def test_released_graph_opens_from_read_only_directory(shared, tmp_path):
    def list_entries():
        return {path: path.stat().st_mtime_ns for path in (tmp_path / "released").rglob("*")}

    with tarfile.open(shared / "data/released-a35bbad.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    entries = list_entries()
    for path in entries:
        path.chmod(0o555)
    with graphs.open_checked_graph(Lexicon(tmp_path / "released/my-queries"), tmp_path / "released/graph") as graph:
        entities, counts = list(graph.iterate_entities()), graph.manifest.counts
        assert (len(entities), len(dict(graph.iterate_articles()))) == (counts["entities"], counts["articles"])
        assert graph.entity(entities[0].id) == entities[0] and any(entity.lead for entity in entities)
        graph.write_turtle(tmp_path / "graph.ttl")
    assert len(list(pyoxigraph.parse(path=tmp_path / "graph.ttl"))) == counts["triples"]
    assert list_entries() == entries


@given(st.lists(st.text(st.characters(codec="utf-8") | st.sampled_from("وهران ،.")), min_size=1))
def test_paragraphs_and_lead_spans_round_trip(texts):
    data, sentences = paragraphs.encode_paragraphs(texts), tuple(split_sentences(texts[0]))
    spans = tuple(offset for span in find_sentence_spans(texts[0]) for offset in span)
    assert (paragraphs.decode_paragraphs(data), paragraphs.decode_lead(spans, data)) == (tuple(texts), sentences)
