"""Excluding questions and facts, the rejects file, and reproducing a dataset from its manifest."""

import json
import shutil
from collections import Counter
from functools import partial

import pytest

import acqad
from acqad.arabic.mentions import normalize_for_search
from acqad.dataset.reader import read_items
from acqad.dataset.record import INFOBOX_SUFFIX, SPLITS
from acqad.generators.exclusions import FactWording
from tests.support.hop_types import SMALL_MIX

SIZE = 400


@pytest.fixture(scope="module")
def generate(starter_graph, tmp_path_factory):
    def generate_dataset(**options):
        out = options.pop("out", None) or tmp_path_factory.mktemp("review") / "dataset"
        defaults = {} if "from_manifest" in options else {"size": SIZE}
        return acqad.generate(out, **{"graph": starter_graph, **defaults, **options})

    return generate_dataset


@pytest.fixture(scope="module")
def original(generate):
    return generate()


@pytest.fixture(scope="module")
def generate_small(generate):
    return partial(generate, only=SMALL_MIX, size=200)


@pytest.fixture(scope="module")
def small_original(generate_small):
    return generate_small()


def write_marks(directory, questions=(), facts=()):
    document = {
        "format": "acqad-marks",
        "version": 2,
        "marks": {question.reasoning.key: {"mark": "bad", "reason": "غامض"} for question in questions},
        "facts": [dict(zip(("subject", "property", "value"), fact, strict=True)) for fact in facts],
    }
    (path := directory / "marks.json").write_text(json.dumps(document))
    return path


def write_format_1_marks(directory, questions):
    document = {"format": "acqad-marks", "version": 1, "marks": {question.id: "bad" for question in questions}}
    (path := directory / "old-marks.json").write_text(json.dumps(document))
    return path


def read_item_bytes(dataset):
    """Return each item's split and bytes, by id."""
    items = ((split, bytes(item)) for split in SPLITS for item in read_items(dataset.path / f"{split}.json"))
    return {json.loads(item)["_id"]: (split, item) for split, item in items}


def read_files(dataset):
    return {path.name: path.read_bytes() for path in dataset.path.iterdir()}


def collect_keys(questions):
    return {question.reasoning.key for question in questions}


def find_sentences(dataset, title, text):
    return [
        sentence
        for question in dataset
        for paragraph_title, sentences in question.context
        for sentence in sentences
        if paragraph_title.startswith(title) and text in sentence
    ]


def test_excluding_five_questions_replaces_exactly_five_items(generate, original, tmp_path):
    bad_questions = list(original)[:: SIZE // 5]
    before, after = map(read_item_bytes, (original, generate(exclude=write_marks(tmp_path, bad_questions))))
    assert before.keys() - after.keys() == {question.id for question in bad_questions}
    assert (len(after), len(set(after.values()) - set(before.values()))) == (SIZE, 5)


def test_marks_hold_under_another_seed_and_size(generate_small, small_original, tmp_path):
    assert collect_keys(small_original) & collect_keys(generate_small(seed=5, size=350))
    corrected = generate_small(seed=5, size=350, exclude=write_marks(tmp_path, small_original))
    assert collect_keys(small_original).isdisjoint(collect_keys(corrected))
    assert sum(corrected.manifest.counts.values()) == 350


@pytest.mark.slow
def test_rejected_fact_leaves_every_context_and_other_items_keep_their_bytes(generate, original, tmp_path):
    rows = Counter(
        (ids, texts)
        for question in original
        for ids, texts in zip(question.evidence_ids, question.evidences, strict=True)
        if ids[1] == "P2046"
    )
    [((fact, (subject, _, value)), _)] = rows.most_common(1)
    marks = write_marks(tmp_path, facts=[fact])
    corrected = generate(exclude=marks, workers=2)
    assert find_sentences(original, subject, value)
    for dataset in (corrected, generate(exclude=marks, seed=3, size=1500, unanswerable=True)):
        assert not find_sentences(dataset, subject, value)
        assert all(fact not in question.evidence_ids for question in dataset)
    before, after = read_item_bytes(original), read_item_bytes(corrected)
    for question in original:
        stating_titles = {title for title, text in question.context if value in "".join(text) and subject in title}
        if not stating_titles:
            assert after[question.id] == before[question.id]
        elif stating_titles.isdisjoint(title for title, _ in question.supporting_facts):
            assert question.id in after


def test_rejected_border_is_excluded_in_both_directions(generate, tmp_path):
    options = {"only": ["country_neighbour_count", "shared_neighbour", "greatest_neighbour"], "splits": [1, 0, 0]}
    original = generate(**options)
    borders = {
        ids: texts
        for question in original
        for ids, texts in zip(question.evidence_ids, question.evidences, strict=True)
        if ids[1] == "P47"
    }
    fact = next(fact for fact in borders if fact[::-1] in borders)
    first, label, second = borders[fact]
    corrected = generate(exclude=write_marks(tmp_path, facts=[fact]), **options)
    for subject, value in ((first, second), (second, first)):
        assert find_sentences(original, f"{subject}: {label}{INFOBOX_SUFFIX}", value)
        assert not find_sentences(corrected, f"{subject}: {label}{INFOBOX_SUFFIX}", value)


@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.slow
def test_rejected_fact_is_excluded_from_the_prose_of_its_value(generate, starter_graph, tmp_path, preset):
    original = generate(preset=preset, size=1500)
    titles = {title.partition(" (فقرة")[0] for question in original for title, _ in question.context}
    capitals = [
        (country, fact)
        for country in acqad.Graph(starter_graph).iterate_entities()
        for fact in country.facts.get("P36", ())
        if fact.text in titles and fact.text not in country.label and country.label not in fact.text
    ][:10]
    marks = write_marks(tmp_path, facts=[(country.id, "P36", fact.value) for country, fact in capitals])

    def count_statements(dataset):
        return sum(
            title.partition(" (فقرة")[0] == fact.text and f"عاصمة {country.label}" in "".join(sentences)
            for question in dataset
            for title, sentences in question.context
            for country, fact in capitals
        )

    assert count_statements(original) > 0
    assert count_statements(generate(preset=preset, size=1500, exclude=marks)) == 0


def test_rejected_occupation_is_excluded_from_descriptors():
    painter = FactWording("Q1", None, (" سامي نور ",), None, (" رسام ",), "المهنة")
    assert painter.is_implied(normalize_for_search("أين وُلد الرسام سامي نور؟"))
    assert not painter.is_implied(normalize_for_search("أين وُلد سامي نور؟"))
    assert not painter.is_implied(normalize_for_search("أين وُلد الرسام هاني نور؟"))


def test_rejected_fact_that_the_graph_lacks_is_named(generate_small, tmp_path, capsys):
    generate_small(size=20, exclude=write_marks(tmp_path, facts=[("Q79", "P36", "Q0"), ("Q0", "P0", "1")]))
    assert "not in this graph: 'Q0 P0 1', 'Q79 P36 Q0'" in capsys.readouterr().err


def test_format_1_marks_are_upgraded_with_the_reviewed_dataset(generate_small, small_original, tmp_path, capsys):
    marks = write_format_1_marks(tmp_path, small_original)
    assert collect_keys(small_original) & collect_keys(generate_small(seed=5, exclude=marks))
    assert "matched no question" in (message := capsys.readouterr().err)
    assert "--reviewed DATASET" in message
    upgraded = generate_small(seed=5, exclude=marks, reviewed=small_original)
    assert collect_keys(small_original).isdisjoint(collect_keys(upgraded))
    assert json.loads((upgraded.path / "applied-marks.json").read_bytes())["marks"].keys() == collect_keys(
        small_original
    )
    assert "--reviewed" not in capsys.readouterr().err


@pytest.mark.slow
def test_format_1_marks_are_upgraded_with_the_dataset_that_is_replaced(generate_small, small_original, tmp_path):
    out, marks = (
        shutil.copytree(small_original.path, tmp_path / "dataset"),
        write_format_1_marks(tmp_path, small_original),
    )
    first_files = read_files(generate_small(out=out, seed=5, exclude=marks))
    assert collect_keys(small_original).isdisjoint(collect_keys(acqad.Dataset(out)))
    assert read_files(generate_small(out=out, seed=5, exclude=marks)) == first_files


def test_invalid_marks_file_changes_nothing(generate, original, tmp_path):
    out = shutil.copytree(original.path, tmp_path / "dataset")
    (tmp_path / "marks.json").write_text('{"format": "acqad-marks", "version": 2, "marks": ["bad"]}')
    with pytest.raises(acqad.AcqadError, match=r"marks\.json: Expected `object`"):
        generate(out=out, exclude=tmp_path / "marks.json")
    assert read_files(acqad.Dataset(out)) == read_files(original)


def test_disjoint_dataset_shares_no_fact_or_gold_paragraph(generate_small):
    def collect_gold(dataset):
        facts = {(frozenset(fact[::2]), fact[1]) for question in dataset for fact in question.evidence_ids}
        return facts | {title for question in dataset for title, _ in question.supporting_facts}

    first = generate_small(size=60)
    assert collect_gold(first) & collect_gold(generate_small(size=60, seed=1))
    second = generate_small(size=60, seed=1, disjoint_from=first)
    assert collect_gold(first).isdisjoint(collect_gold(second))
    assert sum(second.manifest.counts.values()) == 60


def test_rejects_file_adds_up_to_the_manifest_and_changes_no_item(generate, original, tmp_path):
    bad_question, path = next(iter(original)), tmp_path / "rejects.jsonl"
    marks = write_marks(tmp_path, [bad_question])
    dataset = generate(exclude=marks, rejects=path)
    assert read_files(dataset) == read_files(generate(exclude=marks))
    rows, counts = list(map(json.loads, path.read_bytes().splitlines())), Counter()
    for row in rows:
        counts[row["code"]] += row["count"]
    assert counts == +Counter(dataset.manifest.dropped)
    [row] = [row for row in rows if row["code"] == "marked_bad"]
    assert (row["key"], row["hop_type"]) == (bad_question.reasoning.key, bad_question.hop_type)
    assert set(map(tuple, row["evidence_ids"])) <= set(bad_question.evidence_ids)
    assert all(row["evidences"] for row in rows if row["code"] in ("marked_bad", "several_answers", "give_away"))


def test_rejects_file_replaces_only_a_rejects_file(generate_small, tmp_path):
    path = tmp_path / "rejects.jsonl"
    for _ in range(2):
        generate_small(size=20, rejects=path)
    path.write_text('{"code": "mine"}\n')
    with pytest.raises(acqad.AcqadError, match="did not write it"):
        generate_small(out=tmp_path / "dataset", size=20, rejects=path)
    with pytest.raises(acqad.AcqadError, match="is inside"):
        generate_small(out=tmp_path / "dataset", size=20, rejects=tmp_path / "dataset" / "rejects.jsonl")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], '{"code": "mine"}\n')


def test_manifest_counts_distinct_facts_subjects_and_anchors(original):
    for split, counts in original.manifest.distinct.items():
        questions = list(original.questions(split))
        final_facts = {question.evidence_ids[-1][:2] for question in questions if question.type == "bridge"}
        assert (counts.final_facts, counts.final_subjects) == (len(final_facts), len(dict(final_facts)))
        assert counts.anchors == len({name for question in questions for name in question.anchors}) > 0


def test_manifest_reproduces_the_same_bytes(generate, original, cli, starter_graph, tmp_path):
    question = next(iter(original))
    marks = write_marks(tmp_path, [question], question.evidence_ids[:1])
    first = generate(seed=2, splits=[3, 1, 1], weights={"capital_facts": 3}, unanswerable=True, exclude=marks)
    marks.unlink()
    manifest_path = first.path / "manifest.json"
    cli("generate", "--from-manifest", manifest_path, "--graph", starter_graph, "--out", tmp_path / "again")
    assert read_files(acqad.Dataset(tmp_path / "again")) == read_files(first)
    assert f"acqad {first.manifest.acqad_version}\n" == cli("--version").stdout


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"inputs": {"graph": "0"}}, r"graph differs \(--graph\)"),
        ({"inputs": {"lexicon": "0", "mine.rq": "0"}}, r"lexicon differs \(--queries\), mine.rq is missing"),
        ({"inputs": {"marks": "0"}}, r"marks is missing \(--exclude\)"),
        ({"acqad_version": "0.0.1"}, "acqad differs: the dataset is from acqad 0.0.1"),
        ({"code_fingerprint": "abc"}, r"acqad differs: .*\(code abc\)"),
        ({"settings": {"size": 0}}, "size: Expected"),
        ({"format": "acqad-graph"}, "not a dataset's manifest"),
    ],
)
def test_reproduction_names_the_input_that_differs(generate, original, tmp_path, changes, cause):
    manifest = json.loads((original.path / "manifest.json").read_bytes())
    manifest |= {key: manifest[key] | value if isinstance(value, dict) else value for key, value in changes.items()}
    (path := tmp_path / "copy.json").write_text(json.dumps(manifest, indent=1), encoding="utf-8-sig", newline="\r\n")
    with pytest.raises(acqad.AcqadError, match=rf"copy\.json: .*{cause}"):
        generate(out=tmp_path / "dataset", from_manifest=path)
    assert list(tmp_path.iterdir()) == [path]


def test_reproduction_refuses_other_settings(generate, original):
    with pytest.raises(acqad.AcqadError, match="leave out seed"):
        generate(from_manifest=original, seed=0)
