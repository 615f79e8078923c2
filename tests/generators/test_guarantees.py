"""The guarantees of a default dataset of 10,000 questions, on the starter wiki and on real Wikipedia and Wikidata."""

from collections import Counter

import pytest

import acqad


@pytest.fixture(scope="module", params=["starter", pytest.param("real", marks=pytest.mark.slow)])
def dataset_directory(request):
    return request.getfixturevalue(f"{request.param}_dataset")


@pytest.fixture(scope="module")
def questions(dataset_directory):
    return list(acqad.Dataset(dataset_directory))


def test_dataset_is_valid_and_shortcut_measures_are_within_limits(dataset_directory):
    result = acqad.validate(dataset_directory)
    assert result.faults == {}
    shortcuts = result.shortcuts
    assert 0.48 <= shortcuts.yes_share <= 0.52
    assert 0.48 <= shortcuts.first_named_share <= 0.52
    assert shortcuts.word_overlap_share <= 0.3
    assert shortcuts.infobox_gain <= 0.1
    assert shortcuts.leaked_facts == 0


def test_splits_have_the_requested_share_of_bridge_questions(starter_dataset):
    dataset = acqad.Dataset(starter_dataset)
    for split in ("dev", "test"):
        assert sum(question.type == "bridge" for question in dataset.questions(split)) == pytest.approx(600, abs=20)
    shortcuts = acqad.validate(dataset).shortcuts
    assert shortcuts.multi_hop_share >= 0.45
    assert shortcuts.three_step_share >= 0.1


@pytest.mark.parametrize("split", ["dev", "test"])
def test_dev_and_test_keep_their_size_and_the_common_hop_types(dataset_directory, split):
    dataset = acqad.Dataset(dataset_directory)
    questions = list(dataset.questions(split))
    assert len(questions) == 1000
    common_hop_types = {name for name, count in dataset.manifest.hop_types.items() if count >= 250}
    assert common_hop_types <= {question.hop_type for question in questions}


def test_no_fact_is_in_two_splits(dataset_directory):
    dataset = acqad.Dataset(dataset_directory)
    train, dev, test = (
        {fact for question in dataset.questions(split) for fact in question.evidence_ids}
        for split in ("train", "dev", "test")
    )
    assert not (train & dev or train & test or dev & test)


def test_no_paragraph_of_train_is_in_dev_or_test(dataset_directory):
    dataset = acqad.Dataset(dataset_directory)
    train, others = (
        {title for question in dataset.questions(*splits) for title, _ in question.context}
        for splits in (["train"], ["dev", "test"])
    )
    assert train & others == set()


def test_gold_paragraph_positions_are_uniform(questions):
    position_counts = Counter(
        index
        for question in questions
        for index, (title, _) in enumerate(question.context)
        if title in dict(question.supporting_facts)
    )
    assert len(position_counts) == 10
    assert max(position_counts.values()) < 1.15 * min(position_counts.values())


def test_no_answer_dominates_a_bridge_hop_type(questions):
    question_counts = Counter(question.hop_type for question in questions if question.type == "bridge")
    answers = Counter((question.hop_type, question.answer) for question in questions)
    assert (
        max(count / question_counts[name] for (name, _), count in answers.items() if question_counts[name] >= 50)
        <= 0.35
    )


def test_level_follows_the_reasoning(starter_dataset):
    levels = {(question.hop_type, question.level) for question in acqad.Dataset(starter_dataset)}
    expected = {
        "country_choice": "easy",
        "citizenship_facts": "medium",
        "director_age_choice": "medium",
        "years_between": "medium",
        "citizenship_capital_facts": "hard",
    }
    assert {(name, level) for name, level in levels if name in expected} == set(expected.items())


def test_both_leads_and_infoboxes_are_evidence(questions):
    origins = Counter(source.origin == "lead" for question in questions for source in question.sources)
    assert min(origins[True], origins[False]) > 200


def test_name_shared_with_a_country_refers_only_to_the_country(real_dataset):
    """In the real sample, الجزائر is the country Q262 and the city Q3561."""
    subjects = {
        (subject, step.question)
        for question in acqad.Dataset(real_dataset)
        for (subject, _, _), (_, index) in zip(question.evidence_ids, question.evidence_support, strict=True)
        if subject in ("Q262", "Q3561") and (step := question.decomposition[index])
    }
    assert {subject for subject, _ in subjects} == {"Q262"}
    naming_questions = [question for _, question in subjects if "الجزائر" in question]
    assert naming_questions
    assert not any("مدينة الجزائر" in question for question in naming_questions)
