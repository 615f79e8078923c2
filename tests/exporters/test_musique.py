from itertools import pairwise

import pytest
from msgspec.structs import replace

from acqad.dataset.reader import read_questions
from acqad.dataset.record import SubQuestion
from acqad.exporters import export
from tests.support.exports import describe_schema, load_lines
from tests.support.records import BRIDGE, LARGER, TWIN, YES_NO, derive_reasoning, write_dataset


def test_export_matches_reference_schema(any_dataset, output_directory, load_sample):
    export(any_dataset, "musique", output_directory)
    items = load_lines(output_directory / "dev.jsonl")
    assert describe_schema(items) == describe_schema(load_sample("musique-ans-200.jsonl"))
    for item in items:
        supporting = {paragraph["idx"] for paragraph in item["paragraphs"] if paragraph["is_supporting"]}
        assert {step["paragraph_support_idx"] for step in item["question_decomposition"]} <= supporting


@pytest.mark.parametrize("order", [[BRIDGE, TWIN, LARGER], [TWIN, LARGER, BRIDGE]])
def test_twin_shares_id_with_original(tmp_path, output_directory, order):
    export(write_dataset(tmp_path / "d", {"dev": order}), "musique", output_directory)
    assert {item["id"] for item in load_lines(output_directory / "dev.jsonl")} == {"bridge", "larger"}
    original, twin = load_lines(output_directory / "dev.full.jsonl")
    assert [(item["id"], item["answerable"]) for item in (original, twin)] == [("bridge", True), ("bridge", False)]
    assert [step["paragraph_support_idx"] for step in twin["question_decomposition"]] == [0, None]


def test_full_file_has_english_yes_no_too(tmp_path, output_directory):
    questions = [YES_NO, replace(TWIN, twin_of=YES_NO.id)]
    export(write_dataset(tmp_path / "d", {"dev": questions}), "musique", output_directory, english_yes_no=True)
    assert [item["answer"] for item in load_lines(output_directory / "dev.full.jsonl")] == ["no", "no"]


@pytest.mark.parametrize(
    ("names", "question", "expected"),
    [
        (["طنطا", "مصر"], "ما هي عاصمة مصر؟", "ما هي عاصمة #1؟"),
        (["وهران", "الجزائر"], "ما اللغة الرسمية للجزائر؟", "ما اللغة الرسمية لـ#1؟"),
        (["طنطا", "مصر"], "ما اللغة الرسمية لمصر؟", "ما اللغة الرسمية لـ#1؟"),
        (["بيساو", "غينيا", "غينيا بيساو"], "ما عاصمة غينيا بيساو؟", "ما عاصمة #2؟"),
        (["طنطا", "مصر"], "ما المصرف المركزي في مصر؟", "ما المصرف المركزي في #1؟"),
    ],
)
def test_sub_question_references_earlier_step(tmp_path, output_directory, names, question, expected):
    triples = [(subject, "صلة", value) for subject, value in pairwise([*names, "جواب"])]
    chain = replace(
        BRIDGE,
        anchors=names[:1],
        decomposition=[*(SubQuestion("؟", name) for name in names[1:]), SubQuestion(question, "جواب")],
        evidences=triples,
        evidence_ids=triples,
        evidence_support=[(0, step) for step in range(len(triples))],
    )
    export(write_dataset(tmp_path / "d", {"dev": [derive_reasoning(chain)]}), "musique", output_directory)
    assert load_lines(output_directory / "dev.jsonl")[0]["question_decomposition"][-1]["question"] == expected


def test_last_step_has_the_answer_as_the_page_writes_it(tmp_path, output_directory):
    export(write_dataset(tmp_path / "d", {"dev": [replace(BRIDGE, answer="القاهره")]}), "musique", output_directory)
    [item] = load_lines(output_directory / "dev.jsonl")
    assert [step["answer"] for step in item["question_decomposition"]] == ["مصر", "القاهره"]


def test_generated_chain_steps_refer_to_their_predecessors(dataset, output_directory):
    export(dataset, "musique", output_directory)
    items = {item["id"]: item for item in load_lines(output_directory / "train.jsonl")}
    chains = [
        q for q in read_questions(dataset / "train.json") if q.reasoning.operator == "lookup" and len(q.anchors) == 1
    ]
    assert chains
    for question in chains:
        steps = items[question.id]["question_decomposition"]
        assert steps[-1]["answer"] == question.answer
        assert all(any(f"#{number}" in step["question"] for step in steps) for number in range(1, len(steps))), steps
