"""MuSiQue's layout: the answerable questions, and where there are twins, the pairs of MuSiQue-Full."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import lru_cache

from acqad.arabic.mentions import find_whole_words
from acqad.dataset.reader import read_questions
from acqad.dataset.record import Question
from acqad.dataset.steps import ReasoningStep, list_step_facts, list_steps
from acqad.exporters.conversion import LossCounts, encode_item, translate_yes_no
from acqad.exporters.job import ExportJob, ExportLayout

type _References = tuple[tuple[str, int], ...]
"""The answer and the number of each step that a sub-question refers to."""


def _write_files(job: ExportJob) -> None:
    for split, items in job.convert_splits(_convert_questions):
        paired_ids: set[str] = set()
        with job.open_json_lines(f"{split}.jsonl") as write_item:
            for item in items:
                if isinstance(item, str):
                    paired_ids.add(item)
                else:
                    write_item(item)
        if paired_ids:
            questions = read_questions(job.dataset.files[split])
            _write_pairs(job, split, paired_ids, map(translate_yes_no, questions) if job.english_yes_no else questions)


def _convert_questions(questions: Iterator[Question], _: LossCounts) -> Iterator[bytes | str]:
    """Yield each encoded item or, for a twin, the id of its original."""
    return (question.twin_of or encode_item(_build_item(question, question)) for question in questions)


def _write_pairs(job: ExportJob, split: str, paired_ids: set[str], questions: Iterable[Question]) -> None:
    """Write the Full file. MuSiQue's scorer requires each id exactly twice: answerable and unanswerable."""
    pending: dict[tuple[str, bool], Question] = {}
    with job.open_json_lines(f"{split}.full.jsonl") as write_item:
        for question in questions:
            pair_id, is_twin = question.twin_of or question.id, bool(question.twin_of)
            if pair_id not in paired_ids or (pair_id, is_twin) in pending:
                job.loss_counts["Questions left out of the full files, which hold pairs only"] += 1
            elif other := pending.pop((pair_id, not is_twin), None):
                original, twin = (other, question) if is_twin else (question, other)
                write_item(_build_item(original, original))
                write_item(_build_item(twin, original))
                paired_ids.remove(pair_id)
            else:
                pending[pair_id, is_twin] = question
    if pending:
        job.loss_counts["Questions left out of the full files, which hold pairs only"] += len(pending)


def _build_item(question: Question, original: Question) -> dict[str, object]:
    gold_titles = {title for title, _ in question.supporting_facts}
    paragraph_indexes = {title: index for index, (title, _) in enumerate(question.context)}
    steps = list_steps(question)
    decomposition = [
        {
            "id": _compute_step_id(step.sub_question.question, step.sub_question.answer),
            "question": _insert_references(step.sub_question.question, *_list_references(steps, index, question.type)),
            "answer": original.answer if _finds_answer(step) else step.sub_question.answer,
            "paragraph_support_idx": next(
                (paragraph_indexes.get(title) for title, _ in list_step_facts(question, step)), None
            ),
        }
        for index, step in enumerate(steps)
    ]
    return {
        "id": original.id,
        "paragraphs": [
            {"idx": index, "title": title, "paragraph_text": "".join(sentences), "is_supporting": title in gold_titles}
            for index, (title, sentences) in enumerate(question.context)
        ],
        "question": question.question,
        "question_decomposition": decomposition,
        "answer": original.answer,
        "answer_aliases": original.answer_aliases,
        "answerable": question is original,
    }


def _compute_step_id(question: str, answer: str) -> int:
    """48 bits, so that JavaScript reads it exactly. As in MuSiQue, a step has one id wherever it is used."""
    return int.from_bytes(hashlib.blake2b(f"{question}\n{answer}".encode(), digest_size=6).digest())


def _finds_answer(step: ReasoningStep) -> bool:
    return not step.is_list and any(evidence.target.role == "answer" for evidence in step.evidences)


def _list_references(steps: list[ReasoningStep], index: int, question_type: str) -> tuple[_References, tuple[str, ...]]:
    """Return the earlier answers that `steps[index]` depends on, and the anchors that it states."""
    sources = [evidence.source for evidence in steps[index].evidences]
    numbers = {}
    for number, step in enumerate(steps[:index], 1):
        if step.evidences and not step.is_list:
            target = step.evidences[0].target
            # The date on which an office was held is a value that no edge starts from.
            is_date = question_type == "bridge" and target.role == "value" and _finds_answer(steps[index])
            if is_date or (target.role != "anchor" and target in sources):
                numbers[target.label] = number
    return tuple(numbers.items()), tuple(node.label for node in sources if node.role == "anchor")


@lru_cache(maxsize=1 << 16)
def _insert_references(text: str, references: _References, anchors: tuple[str, ...]) -> str:
    """Replace each earlier answer in the sub-question `text` by its reference (#1, #2), outside the `anchors`."""
    for name, number in sorted(references, key=lambda reference: -len(reference[0])):
        anchor_spans = [
            range(start, start + len(anchor)) for anchor in anchors for start in find_whole_words(text, anchor)
        ]
        # ل + ال is written لل.
        for form, prefix_length in ((name, 0), (f"ل{name[1:]}" if name.startswith("ال") else "", 1)):
            if offsets := [i for i in find_whole_words(text, form) if not any(i in span for span in anchor_spans)]:
                # Use the last match: the template text before the name may contain it too.
                offset = offsets[-1] + prefix_length
                tatweel = "ـ" if text[offset - 1 : offset] in ("ب", "ل", "ك") else ""
                text = f"{text[:offset]}{tatweel}#{number}{text[offsets[-1] + len(form) :]}"
                break
    return text


LAYOUT = ExportLayout(
    "MuSiQue",
    _write_files,
    unsupported_content="supporting sentences, levels, hop types, evidences, sources or a final comparison or count",
)
