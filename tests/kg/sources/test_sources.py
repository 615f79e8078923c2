import bz2
import gzip
import json
import lzma

import pyarrow
import pyarrow.parquet
import pytest

from acqad.kg.build import build_graph
from acqad.kg.sources import shards
from acqad.kg.sources.snapshot import Site, SnapshotManifest, StoredPage, write_snapshot
from acqad.runtime.errors import AcqadError
from tests.support.sources import (
    CITY,
    build_test_graph,
    get_schema,
    get_values,
    make_dump,
    make_export,
    make_infobox,
    make_item,
    make_quantity,
)

PAGES = {
    "وهران": make_infobox(
        "معلومات مدينة", "'''وهران''' مدينة ساحلية.\n\n== تاريخ ==\nتأسست قديما.", البلد="[[الجزائر]]"
    ),
    "الجزائر": make_infobox("معلومات بلد", "دولة عربية.", المساحة="2,381,741 كم²"),
}
XML = make_export(PAGES).encode()
ITEMS = [
    make_item("Q1", "وهران", "وهران", P31=CITY, P1082=make_quantity(803329)),
    make_item("Q2", None),
    make_item("Q3", "مصر"),
]
DUMP = make_dump(ITEMS).encode()
TEXTS = [
    {"id": "1", "title": "وهران", "text": "مدينة ساحلية.\n\nتأسست قديما."},
    {"id": "2", "title": "مصر", "text": "دولة."},
]
JSONL = "".join(json.dumps(text) + "\n" for text in TEXTS).encode()
BOM = "\ufeff".encode()


def compute_digest(directory, files):
    return build_test_graph(directory, files=files).manifest.digest


@pytest.mark.parametrize(
    "files",
    [
        {"a.xml.bz2": bz2.compress(XML)},
        {
            "a-multistream1.xml-p1p2.bz2": b"".join(
                bz2.compress(XML[offset : offset + 200]) for offset in range(0, len(XML), 200)
            )
        },
        {"A.XML.GZ": gzip.compress(XML)},
        {"a.xml.xz": lzma.compress(XML)},
        {"a.txt": BOM + b'<?xml version="1.0"?>\r\n<!-- saved -->\r\n' + XML.replace(b"\n", b"\r\n")},
        {"a.xml": XML.replace(b"export-0.11", b"export-0.6")},
        {
            "b.xml": XML[: XML.rindex(b"<page>")] + b"</mediawiki>",
            "a.xml": b"<mediawiki>" + XML[XML.rindex(b"<page>") :],
        },
        {"a.xml": XML, "copy.xml": XML},
    ],
    ids=lambda files: "+".join(files),
)
def test_xml_dump_variants_give_same_digest(tmp_path, files):
    assert compute_digest(tmp_path / "form", files) == compute_digest(tmp_path / "plain", {"a.xml": XML})


@pytest.mark.parametrize(
    "content",
    [
        BOM + DUMP.replace(b"\n", b"\r\n"),
        "\n".join(json.dumps(record, ensure_ascii=False) for record in ITEMS),
        json.dumps(ITEMS),
        json.dumps(ITEMS, indent=2),
        json.dumps(
            {"entities": {record["id"]: record for record in ITEMS} | {"Q9": {"id": "Q9", "missing": ""}}, "success": 1}
        ),
        json.dumps({"entities": {record["id"]: record for record in ITEMS}}, indent=1),
    ],
    ids=["bom-crlf", "lines", "one-line", "indented", "reply", "indented-reply"],
)
def test_wikidata_json_layouts_give_same_digest(tmp_path, content):
    assert compute_digest(tmp_path / "form", {"a.json": content}) == compute_digest(
        tmp_path / "plain", {"a.json": DUMP}
    )


@pytest.mark.parametrize("block", [1, 7, 300])
def test_block_size_does_not_change_digest(tmp_path, monkeypatch, block):
    files = {"a.xml": XML, "a.json": DUMP, "a.jsonl": JSONL}
    expected = compute_digest(tmp_path / "large", files)
    monkeypatch.setattr(shards, "BLOCK_BYTES", block)
    assert compute_digest(tmp_path / "small", files) == expected


def test_whole_option_keeps_all_paragraphs(tmp_path):
    assert dict(build_test_graph(tmp_path, PAGES).iterate_articles())["وهران"] == ("وهران مدينة ساحلية.",)
    assert dict(build_test_graph(tmp_path, PAGES, whole=True).iterate_articles())["وهران"] == (
        "وهران مدينة ساحلية.",
        "تأسست قديما.",
    )


@pytest.mark.parametrize("file_names", [("a.xml", "b.xml"), ("b.xml", "a.xml")])
def test_page_in_two_files_has_the_lead_and_article_of_its_latest_revision(tmp_path, file_names):
    # `make_export` numbers the revisions in the order of the pages.
    exports = (
        make_export({"وهران": "نص قديم.", "عنابة": "عنابة مدينة."}),
        make_export({"سطيف": "سطيف مدينة.", "وهران": "وهران مدينة ساحلية. لها ميناء."}),
    )
    graph = build_test_graph(tmp_path, files=dict(sorted(zip(file_names, exports, strict=True))))
    leads = {entity.label: entity.lead for entity in graph.iterate_entities()}
    assert leads == {
        "سطيف": ("سطيف مدينة.",),
        "عنابة": ("عنابة مدينة.",),
        "وهران": ("وهران مدينة ساحلية.", "لها ميناء."),
    }
    assert dict(graph.iterate_articles()) == {title: (" ".join(lead),) for title, lead in leads.items()}
    assert graph.manifest.counts["articles"] == 3


def test_history_dump_uses_latest_revision(tmp_path):
    revisions = "".join(f"<revision><id>{n}</id><text>النسخة {n}.</text></revision>" for n in (5, 9, 7))
    graph = build_test_graph(
        tmp_path, files={"a.xml": f"<mediawiki><page><title>صفحة</title><ns>0</ns>{revisions}</page></mediawiki>"}
    )
    assert [(entity.revision, entity.lead) for entity in graph.iterate_entities()] == [(9, ("النسخة 9.",))]


def test_parquet_and_jsonl_give_same_digest(tmp_path):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(TEXTS), tmp_path / "train.parquet")
    graph = build_graph([tmp_path / "train.parquet"], tmp_path / "graph", get_schema())
    assert list(graph.iterate_articles()) == [("مصر", ("دولة.",)), ("وهران", ("مدينة ساحلية.", "تأسست قديما."))]
    assert graph.manifest.digest == compute_digest(
        tmp_path / "lines", {"a.jsonl": BOM + JSONL.replace(b"\n", b"\r\n\r\n")}
    )
    assert graph.manifest.digest == compute_digest(tmp_path / "commas", {"a.jsonl": JSONL.replace(b"\n", b",\r")})


def test_directory_of_wiki_files_is_read(tmp_path):
    for title, text in PAGES.items():
        (tmp_path / f"{title}.wiki").write_text(text)
    (tmp_path / "notes.md").write_text("not a source")
    assert get_values(build_graph([tmp_path], tmp_path / "graph", get_schema()), "page:وهران", "P17") == [
        "page:الجزائر"
    ]


def test_graph_inside_source_directory_is_skipped(tmp_path):
    (tmp_path / "a.xml").write_bytes(XML)
    first = build_graph([tmp_path], tmp_path / "graph", get_schema()).manifest
    assert build_graph([tmp_path], tmp_path / "graph", get_schema()).manifest == first


def test_snapshot_supplies_pages_items_and_redirects(tmp_path):
    html = (
        '<div class="mw-parser-output"><table class="infobox"><tr><th>الارتفاع</th><td>101 متر</td></tr></table></div>'
    )
    pages = [
        StoredPage(title="وهران", revision=5, item="Q1", wikitext="{{معلومات مدينة}}\nمدينة.", html=html),
        StoredPage(title="أسوان", revision=6, wikitext=make_infobox("معلومات مدينة", البلد="[[أم الدنيا]]")),
        StoredPage(title="مصر", item="Q3"),
    ]
    manifest = SnapshotManifest(site=Site("ويكي"), complete=["city"])
    write_snapshot(
        tmp_path / "snapshot", manifest, pages, {"أم الدنيا": "مصر"}, [json.dumps(i).encode() for i in ITEMS]
    )
    graph = build_graph([tmp_path / "snapshot"], tmp_path / "graph", get_schema())
    assert (get_values(graph, "Q1", "P2044"), get_values(graph, "Q1", "P1082")) == (["101"], ["803329"])
    assert (graph.entity("Q1").revision, get_values(graph, "page:أسوان", "P17")) == (5, ["Q3"])
    assert (graph.manifest.complete, graph.manifest.sites) == (["city"], [Site("ويكي")])


def test_real_pages_join_their_items(shared, tmp_path):
    graph = build_graph(
        [shared / "data/arwiki/pages", shared / "data/wikidata/entities.json.gz"], tmp_path / "graph", get_schema()
    )
    berlin, mars = graph.entity("Q64"), graph.entity("Q111")
    assert berlin.revision and "عاصمة" in berlin.lead[0]
    assert [(fact.text, fact.source) for fact in berlin.facts["P17"]] == [("ألمانيا", "wikidata")]
    assert (mars.label, mars.classes) == ("المريخ", ("planet",))
    assert graph.entity("page:برنشت").title == "برنشت"
    assert "رياضيات" in dict(graph.iterate_articles())


def test_malformed_record_is_counted_and_skipped(tmp_path):
    broken = b"<page><title>a & b</title></page><page><title>x</title><revision><text>\xff</text></revision></page>"
    files = {
        "a.xml": XML.replace(b"<page>", broken + b"<page>", 1),
        "b.xml": make_export({"قالب:علم": "نص"}, namespace=10),
        "c.xml": make_export({"ضخمة": "نص " * 1_500_000}),
        "a.json": DUMP.replace(b"\n]", b',\n{"id":"Q9","labels":{"ar":\n]'),
        "a.jsonl": JSONL + b'{"title": "x"}\n{"title": "x", "text": "\xff"}\n',
    }
    manifest = build_test_graph(tmp_path, files=files).manifest
    assert manifest.dropped == {
        "page: malformed JSON": 2,
        "page: malformed XML": 2,
        "item: malformed JSON": 1,
        "page: too large": 1,
    }
    assert (manifest.counts["articles"], manifest.counts["pages outside the article namespace"]) == (3, 1)


NESTED_ENTITIES = '<!ENTITY a "ha">' + "".join(
    f'<!ENTITY {"a" * (n + 1)} "{f"&{'a' * n};" * 10}">' for n in range(1, 12)
)
DAMAGED = bytearray(bz2.compress(XML * 50))
DAMAGED[100:110] = bytes(10)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", XML[:-40], "cut off"),
        ("a.xml.bz2", bz2.compress(XML)[:-20], "cut off"),
        ("a.xml.bz2", bz2.compress(XML[:-40]), "cut off"),
        ("a.xml.bz2", bytes(DAMAGED), "damaged|Invalid data"),
        ("a.xml.gz", gzip.compress(XML)[:-20], "cut off"),
        ("a.xml.xz", lzma.compress(XML)[:-20], "cut off"),
        ("a.json", DUMP[:-3], "cut off"),
        ("a.json", DUMP[:-30], "cut off"),
        ("a.json.gz", gzip.compress(DUMP)[:-20], "cut off"),
        ("a.jsonl", JSONL[:-9], "cut off"),
        ("a.xml", f"<!DOCTYPE mediawiki [{NESTED_ENTITIES}]><mediawiki>&{'a' * 12};</mediawiki>", "DOCTYPE"),
        ("a.rdf", f"<!DOCTYPE rdf:RDF [{NESTED_ENTITIES}]><rdf:RDF>&{'a' * 12};</rdf:RDF>", "expand"),
        (
            "a.rdf",
            f"<!--{' ' * 70_000}--><!DOCTYPE rdf:RDF [{NESTED_ENTITIES}]><rdf:RDF>&{'a' * 12};</rdf:RDF>",
            "expand",
        ),
        ("a.xml", b"", "empty"),
        ("a.xml", XML.decode().encode("utf-16"), "not UTF-8"),
        ("a.wiki", "نص".encode("cp1256"), "not UTF-8"),
        ("a.xml", gzip.compress(XML), "this is a .gz file"),
        ("a.xml.bz2", XML, "not a .bz2 file"),
        ("a.xml", b"<rss><channel/></rss>", "not a source"),
        ("a.xml", b"%PDF-1.7 \x00\x01", "not a source"),
        ("dev.json", json.dumps([{"_id": "1", "question": "?", "context": []}]), "not a source"),
        ("a.json", json.dumps(TEXTS, indent=1), "one JSON object on each line"),
        ("a.parquet", b"PAR1 and no more", "not a Parquet file"),
        ("a.ttl", "<urn:a> <urn:b> <urn:c> .\n<urn:a> oops", r"a\.ttl:2: not valid Turtle"),
        ("a.xml", make_export({"Berlin": "A city."}), "no Arabic article"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_invalid_file_is_refused_without_output(tmp_path, name, content, message):
    with pytest.raises(AcqadError, match=message) as refusal:
        build_test_graph(tmp_path, files={name: content})
    assert str(refusal.value).startswith(str(tmp_path / name)) and "\n" not in str(refusal.value)
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("bnwiki-20230501.unclosed.xml.xz", "cut off"),
        ("enwiki-2014-wp2txt.unclosed.xml.bz2", "cut off"),
        ("pages-articles-p2566p2583.multistream-index.xml.bz2", "index"),
        ("pages-articles-p2566p2583.multistream.xml.bz2", "no Arabic article"),
    ],
)
def test_unusable_real_dump_is_refused(cli, shared, tmp_path, name, message):
    result = cli("build", shared / "data/dumps" / name, "--out", tmp_path / "graph", "--workers", 1, status=1)
    assert message in result.stderr and not list(tmp_path.iterdir())
