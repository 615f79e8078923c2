from pathlib import Path

import pytest

import acqad
from acqad import authoring
from acqad.queries.lexicon import Lexicon

CHAIN_QUERY = (
    "SELECT * WHERE {\n  ?anchor wdt:P19 ?city .\n  ?city wdt:P17 ?country .\n  ?country wdt:P38 ?answer .\n}\n"
)


def preview_query(tmp_path, graph, text, **options):
    path = tmp_path / "mine.rq"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return [
        (question.question, question.answer)
        for question in authoring.preview_questions(path, graph=graph, **options)[0]
    ]


def test_list_shows_shipped_and_custom_hop_types(cli, tmp_path):
    (tmp_path / "mine.rq").write_text("#+ summary: My own\n" + CHAIN_QUERY)
    lines = cli("queries", "list", "--queries", tmp_path).stdout.splitlines()
    assert len(lines) > 25
    assert ["mine", "chain", "3", "My", "own"] in [line.split() for line in lines]


def test_shipped_hop_types_pass_the_check(cli):
    assert "no fault" in cli("queries", "check").stdout


def test_preview_shows_steps_and_rejection_reasons(cli, starter_graph):
    output = cli("queries", "preview", "birth_country_facts", "--graph", starter_graph, "--size", 10).stdout
    assert output.count("\n    3. ") == 10
    assert "a step has several answers" in output
    _, rejections = authoring.preview_questions(Path("birth_country_facts"), graph=starter_graph, size=10)
    assert rejections["several_answers"] > 0


@pytest.mark.parametrize(
    "content",
    [
        CHAIN_QUERY.encode("utf-8-sig"),
        CHAIN_QUERY.replace("\n", "\r\n").encode(),
        "\n\n# A {comment} on SELECT\n" + CHAIN_QUERY.replace("SELECT * WHERE", "select distinct ?anchor ?answer"),
        "PREFIX w: <http://www.wikidata.org/prop/direct/>\n"
        + CHAIN_QUERY.replace("wdt:", "w:")
        + "ORDER BY ?city # end",
        "SELECT * { ?land wdt:P38 ?answer . ?town wdt:P17 ?land . ?anchor wdt:P19 ?town }",
    ],
)
def test_equivalent_queries_give_the_same_questions(starter_graph, tmp_path, content):
    assert preview_query(tmp_path, starter_graph, content) == preview_query(tmp_path, starter_graph, CHAIN_QUERY)


def test_small_blocks_of_anchors_give_the_same_facts(starter_graph, tmp_path, monkeypatch):
    def list_facts():
        (tmp_path / "mine.rq").write_text(CHAIN_QUERY)
        questions, _ = authoring.preview_questions(tmp_path / "mine.rq", graph=starter_graph, size=10_000)
        return {tuple(question.evidence_ids) for question in questions}

    monkeypatch.setattr("acqad.generators.operators.lookup.MAX_ANSWER_SHARE", 1)
    expected = list_facts()
    monkeypatch.setattr("acqad.generators.mining.matching.FIRST_BLOCK_SIZE", 7)
    assert len(expected) >= 5
    assert list_facts() == expected


@pytest.mark.parametrize(
    "condition",
    [
        "?country wdt:P30 page:آسيا",
        "?country wdt:P30 ?continent . ?continent rdfs:label 'آسيا'@ar",
        "VALUES ?continent { page:آسيا } ?country wdt:P30 ?continent",
        "FILTER EXISTS { ?country wdt:P30 page:آسيا }",
        "MINUS { ?country wdt:P30 ?continent FILTER (?continent != page:آسيا) }",
        "OPTIONAL { ?country wdt:P30 ?continent } FILTER (?continent = page:آسيا)",
    ],
)
def test_conditions_filter_rows_without_changing_the_wording(starter_graph, tmp_path, condition):
    query = "SELECT * { ?anchor a class:city ; wdt:P17 ?country . ?country wdt:P38 ?answer . %s }"
    unfiltered, selected = (
        dict(preview_query(tmp_path, starter_graph, query % each, size=1000)) for each in ("", condition)
    )
    assert "ين ياباني" in selected.values()
    assert "يورو" in set(unfiltered.values()) - set(selected.values())
    assert all(unfiltered.get(question, answer) == answer for question, answer in selected.items())


@pytest.mark.parametrize(("directory", "message"), [("bomb3", "aliases"), ("cart", "Cartesian"), ("six", "predicate")])
def test_unbounded_work_is_refused(cli, shared, directory, message):
    path = shared / "cases/faults/unbounded_work" / directory
    assert message in cli("queries", "check", path, status=1, timeout=60).stderr
    hop_type = next(path.glob("*.rq"), "birthplace_facts")
    assert message in cli("queries", "preview", hop_type, "--queries", path, status=1, timeout=60).stderr


def test_authoring_typos_are_handled_or_reported(cli, shared, tmp_path):
    directory = shared / "cases/faults/authoring_typos/q"
    errors = cli("queries", "check", directory, status=1).stderr
    assert "museums.yaml:16: visitors: p1174 would match nothing in Wikidata; write P1174" in errors
    assert "b.rq:2: this header line would be ignored; write `#+ weight:`" in errors
    text = (directory / "museums.yaml").read_text(encoding="utf-8")
    (tmp_path / "museums.yaml").write_text(text.replace("p1174", "P1174"), encoding="utf-8")
    lexicon = Lexicon(tmp_path)
    assert lexicon.classes["museum"].items == ("Q33506", "Q207694")
    assert lexicon.properties["visitors"].infobox == ("زوار", "الزائرون")


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (CHAIN_QUERY.replace("?country .\n", "?country\n"), 4, "not valid SPARQL"),
        (CHAIN_QUERY.replace("wdt:P17", "wdx:P17"), 3, "unknown prefix"),
        (CHAIN_QUERY.replace("P17", "P99999"), 3, "the lexicon has no property P99999"),
        (CHAIN_QUERY.replace("?answer", "?money"), 1, "no triple links ?answer"),
        (CHAIN_QUERY.replace("?city wdt", "?town wdt"), 4, "no path leads"),
        (CHAIN_QUERY.replace("}", "  ?anchor wdt:P27 ?country\n}"), 4, "two paths lead"),
        (
            CHAIN_QUERY.replace("?anchor wdt:P19 ?city", "?city wdt:P19 ?anchor"),
            2,
            "P19 is not unique; add a constraint on ?city",
        ),
        (CHAIN_QUERY.replace("P19", "P569"), 2, "not entities"),
        (CHAIN_QUERY.replace("?anchor wdt", "?anchor a class:human ; wdt"), 2, "unknown class human"),
        (CHAIN_QUERY.replace("}", "  ?a wdt:P27 ?country . ?b wdt:P27 ?country\n}"), 5, "Cartesian product"),
        (CHAIN_QUERY.replace("}", "  FILTER EXISTS { ?a wdt:P27 ?b }\n}"), 5, "Cartesian product"),
        ("SELECT * { ?x wdt:P54 ?anchor , ?other ; wdt:P569 ?answer }", 1, "one paragraph holds the answer"),
        ("SELECT * { ?x wdt:P54 ?anchor ; wdt:P53 ?other ; wdt:P19 ?c . ?c wdt:P17 ?answer }", 1, "needs `clues`"),
        ("##+ Weight: 2\n" + CHAIN_QUERY, 1, "write `#+ weight:`"),
        (CHAIN_QUERY + "LIMIT 10", 6, "cannot use LIMIT"),
        ("SELECT * { ?anchor wdt:P19/wdt:P17 ?answer }", 1, "one triple for each step"),
        ("SELECT * { ?anchor wdt:P19 ?answer }", 1, "two steps or more"),
        ("SELECT * {\n{ ?anchor wdt:P19 ?answer } UNION { ?anchor wdt:P20 ?answer } }", 2, "cannot use UNION"),
        ("ASK { ?anchor wdt:P19 ?answer }", 1, "a SELECT query"),
        ("SELECT * {\n SERVICE <http://127.0.0.1:9/> { ?anchor wdt:P19 ?answer } }", 2, "SERVICE is not allowed"),
        ("LOAD <http://127.0.0.1:9/>", None, "not allowed"),
        ("DELETE WHERE { ?anchor ?p ?answer }", None, "not allowed"),
        ("#+ summary: x\n#+ wieght: 2\n" + CHAIN_QUERY, 2, "write weight"),
        ("#+ kind: bridge\n" + CHAIN_QUERY, 1, "bridge"),
        ("#+ version: 2\n" + CHAIN_QUERY, None, "upgrade acqad"),
        ("#+ summary: x\n#+ templates: ['ما عملة {town}؟']\n" + CHAIN_QUERY, 2, "unknown slot {town}"),
        ("#+ templates: ['ما العملة؟']\n" + CHAIN_QUERY, 1, "needs the slot {anchor}"),
        ("#+ kind: choice\n" + CHAIN_QUERY, 2, "needs `#+ templates:`"),
        ("#+ kind: yes_no\n" + CHAIN_QUERY, 5, "have no order"),
        ("#+ kind: count\n" + CHAIN_QUERY, 5, "needs `complete`"),
        ("#+ kind: count\nSELECT * { ?anchor wdt:P17 ?c . ?c wdt:P47 ?answer . ?answer wdt:P30 ?x }", 2, "every value"),
    ],
)
def test_query_error_names_the_file_and_line(tmp_path, text, line, message):
    path = tmp_path / "mine.rq"
    path.write_text(text, encoding="utf-8")
    _, [fault] = authoring.check_files([path])
    assert fault.startswith(f"{path}:{line}: " if line else f"{path}: ")
    assert message in fault


def test_check_reports_every_broken_file_and_generate_stops(cli, tmp_path):
    for name in ("one", "two"):
        (tmp_path / f"{name}.rq").write_text("SELECT")
    assert cli("queries", "check", tmp_path, status=1).stderr.count(".rq:1: ") == 2
    assert "one.rq:1: " in cli("generate", "--queries", tmp_path, "--out", tmp_path / "d", status=1).stderr
    assert not (tmp_path / "d").exists()


def test_discovered_hop_types_generate_valid_questions(cli, starter_graph, tmp_path):
    query_directory = tmp_path / "mine"
    first_output = cli("queries", "discover", "--graph", starter_graph, "--out", query_directory, "--most", 3).stdout
    names = [line.split()[1] for line in first_output.splitlines()]
    assert sorted(names) == sorted(path.stem for path in query_directory.iterdir())
    dataset = acqad.generate(tmp_path / "d", graph=starter_graph, queries=query_directory, only=names, size=60)
    assert dataset.manifest.hop_types.keys() == set(names)
    assert acqad.validate(dataset).faults == {}
    second_output = cli("queries", "discover", "--graph", starter_graph, "--queries", query_directory).stdout
    assert not set(names) & set(second_output.split())


@pytest.mark.parametrize(
    ("constant", "has_questions"), [("false", False), ("(0)", False), ("''", False), ("true", True)]
)
def test_constant_filter_is_evaluated(starter_graph, tmp_path, constant, has_questions):
    query = CHAIN_QUERY.replace("}", f"FILTER ({constant}) }}")
    assert bool(preview_query(tmp_path, starter_graph, query)) == has_questions
