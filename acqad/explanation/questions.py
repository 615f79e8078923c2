"""Finding a question in a dataset, and explaining it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from acqad.dataset.marks import read_applied_marks
from acqad.dataset.reader import DatasetFiles, decode_question, read_items
from acqad.dataset.record import Question
from acqad.explanation.links import list_item_links, make_page_link
from acqad.explanation.result import FactDetails, QuestionExplanation
from acqad.kg.model import Entity, Fact
from acqad.kg.sources.origins import STARTER, WIKIPEDIA
from acqad.kg.store.graph import Graph
from acqad.runtime.errors import AcqadError

is_hash_prefix = re.compile("[0-9a-f]{6,24}").fullmatch
"""Whether a text may be the start of a generated id or a reasoning key."""


def iterate_questions_with(dataset: DatasetFiles, text: str) -> Iterator[tuple[str, Question]]:
    """Yield the split and the question of each item whose JSON has `text`. Other items are not decoded."""
    spellings = {json.dumps(text, ensure_ascii=is_escaped)[1:-1].encode() for is_escaped in (False, True)}
    for split, path in dataset.files.items():
        for number, item in enumerate(read_items(path), 1):
            if any(map(item.__contains__, spellings)):
                with suppress(msgspec.DecodeError, UnicodeDecodeError):
                    yield split, decode_question(item, number)


def find_question(dataset: DatasetFiles, target: str) -> tuple[str, Question] | None:
    """Return the question whose id is `target`, or the one question whose id or key starts with it."""
    matches = []
    for split, question in iterate_questions_with(dataset, target):
        if question.id == target:
            return split, question
        is_original = not (question.twin_of or question.counterfactual_of)
        key = question.reasoning.key if question.reasoning and is_original else ""
        if is_hash_prefix(target) and (question.id.startswith(target) or key.startswith(target)):
            matches.append((split, question))
    if len(matches) > 1:
        ids = ", ".join(question.id for _, question in matches[:3])
        raise AcqadError(f"{dataset.path}: {len(matches)} questions match {target}; give a whole id, such as {ids}")
    return matches[0] if matches else None


def explain_question(dataset: DatasetFiles, split: str, question: Question, graph: Graph | None) -> QuestionExplanation:
    manifest, reasoning, notes = dataset.manifest, question.reasoning, []
    origins = graph.origins if graph else []
    if manifest:
        origins = manifest.origins or origins or [STARTER if manifest.starter else WIKIPEDIA]
    if question.counterfactual_of:
        notes.append(f"This is fiction: a counterfactual copy of {question.counterfactual_of}, which has the sources.")
    if STARTER in origins:
        notes.append("The starter wiki's pages are not Wikipedia's, so pages have no links.")
    facts, items = _list_facts(question), {}
    for details in facts:
        subject = read_entity(graph, details.subject) if graph else None
        items[details.subject] = subject.item_revision if subject else None
        if subject and (fact := _find_fact(subject, details)):
            copy_provenance(fact, details)
        elif graph and details.subject and not question.counterfactual_of:
            notes.append(f"The graph does not have the fact {details.subject} {details.property} {details.value}.")
    if not graph:
        notes.append("Add --graph for each fact's source and date, and the revisions of the Wikidata items.")
    elif manifest and manifest.inputs.get("graph") != graph.manifest.digest:
        notes.append("The dataset was not generated from this graph, so sources and item revisions may differ.")
    page_links = [make_page_link(s.title, s.origin, s.page, s.revision, origins) for s in question.sources]
    gold_titles = {title for title, _ in question.supporting_facts}
    marks = {key: mark for each in read_applied_marks(dataset.path) for key, mark in each.marks.items()}
    return QuestionExplanation(
        id=question.id,
        key=reasoning.key if reasoning else None,
        split=split,
        question=question.question,
        answer=question.answer,
        hop_type=question.hop_type or question.type,
        template=question.template,
        operator=reasoning.operator if reasoning else None,
        twin_of=question.twin_of,
        mark=marks.get(reasoning.key if reasoning else question.id),
        steps=[(step.question, step.answer) for step in question.decomposition],
        facts=facts,
        sources=page_links + [link for item in items.items() for link in list_item_links(*item)],
        distractors=[title for title, _ in question.context if title not in gold_titles],
        notes=notes,
    )


def _list_facts(question: Question) -> list[FactDetails]:
    sentences = {(title, index): text for title, texts in question.context for index, text in enumerate(texts)}
    supporting_facts, all_ids = dict(enumerate(question.supporting_facts)), dict(enumerate(question.evidence_ids))
    positions = {index: supporting_facts.get(number) for index, (number, _) in enumerate(question.evidence_support)}
    facts = []
    for index, (subject_label, property_label, text) in enumerate(question.evidences):
        subject, property_id, value = all_ids.get(index, ("", "", ""))
        details = FactDetails(
            subject=subject,
            property=property_id,
            value=value,
            subject_label=subject_label,
            property_label=property_label,
            text=text,
        )
        if (position := positions.get(index)) and position in sentences:
            details.paragraph, details.sentence = position[0], sentences[position].strip()
        facts.append(details)
    return facts


def read_entity(graph: Graph, entity_id: str) -> Entity | None:
    try:
        return graph.entity(entity_id)
    except KeyError:
        return None


def _find_fact(subject: Entity, details: FactDetails) -> Fact | None:
    facts = (*subject.facts.get(details.property, ()), *subject.terms.get(details.property, ()))
    return next((fact for fact in facts if fact.value == details.value), None)


def copy_provenance(fact: Fact, details: FactDetails) -> None:
    details.source, details.written = fact.source, fact.written
    details.as_of, details.start, details.end = fact.as_of, fact.start, fact.end
