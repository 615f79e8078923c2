"""Counterfactual copies: how they are written, and how the other commands treat them."""

import json
import re
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import acqad
from acqad.arabic.mentions import contains_mention, normalize_for_search
from acqad.arabic.nisbas import get_associated_nisbas
from acqad.generators.counterfactual.names import CopyError, InventedName, NameInventor
from acqad.generators.counterfactual.paragraphs import Changes, ParagraphRewriter
from acqad.generators.counterfactual.quantities import scale_fact
from acqad.generators.counterfactual.renaming import Renamer, Renaming
from acqad.generators.counterfactual.vocabulary import load_vocabulary
from acqad.generators.paragraphs import Paragraph
from acqad.kg.model import Entity, Fact
from acqad.kg.parsing.values import format_value
from acqad.queries.lexicon.entries import Property
from acqad.runtime.errors import AcqadError
from tests.support.sources import HUMAN, build_test_graph, make_item, make_name

AREA = Property(id="P2046", kind="area", label="المساحة", unit="كم²")
FLOORS = Property(id="P1101", kind="count", label="عدد الطوابق", unit="طابق")
ENTITIES = {
    "person": ("ليونيل ميسيرو", "person", "", InventedName("داريو تالفيرو", "تالفيرو")),
    "city": ("مونتيفيديو", "place", "", InventedName("زارمينا", "زارمينا")),
    "club": ("نادي هامبورغ سيتي", "place", "نادي", InventedName("دالغانور", "دالغانور")),
    "morocco": ("المغرب", "country", "", InventedName("تارمادان", "", "تارماداني")),
    "saudi": ("السعودية", "country", "", InventedName("سورداسيا", "", "سورداسي")),
    "sudan": ("السودان", "country", "", InventedName("هالفوران", "", "هالفوراني")),
    "film": ("الحب", "work", "", InventedName("ظلال الميناء", "ظلال الميناء")),
}
OPENINGS = {"person": "ليونيل ميسيرو هو لاعب.", "city": "مونتيفيديو هي مدينة.", "film": "الحب هو فيلم."}


def rewrite(owner, sentences, year_offset=0):
    renamings = {
        key: Renaming(Entity(id=key, label=label), kind, head, name, is_gold=True)
        for key, (label, kind, head, name) in ENTITIES.items()
    }
    values = {"city": [scale_fact(Fact("2400000", "2,400,000 كم²", "both"), AREA, Decimal("0.75"))]}
    changes = Changes(Renamer(renamings.values()), year_offset, AREA, values, ["الكثافة السكانية"], [])
    paragraph = Paragraph.from_sentences("", sentences)
    return list(ParagraphRewriter(changes, renamings[owner]).rewrite_sentences(paragraph, []).values())


@pytest.mark.parametrize(
    ("owner", "sentence", "expected"),
    [
        ("person", "لعب للمغرب وبمونتيفيديو.", "لعب لتارمادان وبزارمينا."),
        ("person", "له أم مغربية وأصدقاء من المغربيين.", "له أم تارمادانية وأصدقاء من التارمادانيين."),
        ("person", "زار الجامعات السعودية في السعودية.", "زار الجامعات السورداسية في سورداسيا."),
        ("person", "زار السودان ثم جنوب السودان.", "زار هالفوران ثم جنوب السودان."),
        ("person", "بدأ ميسيرو مع هامبورغ سيتي.", "بدأ تالفيرو مع دالغانور."),
        ("person", "زار المَغْرِب (Morocco) مرة.", "زار تارمادان مرة."),
        ("person", "اعتزل اللعب مبكرًا، ويعرف بالبرغوث.", "اعتزل اللعب مبكرًا."),
        ("person", "أما بعد اعتزال اللعب، فعرف بلقب البرغوث.", None),
        ("person", "ولد في مونتفيدو.", None),
        ("person", "شجع فريق هامبورغرز.", None),
        ("city", "تقع قرب جزيرة فيديو.", None),
        ("person", "درب فريق ميسيروا.", None),
        ("film", "أخرجه ليونيل ميسيرو غوميز.", None),
        ("film", "أخرجه ليونيل ميسيرو في الصيف.", "أخرجه داريو تالفيرو في الصيف."),
        ("city", "تقع قرب مونتيفيدو.", None),
        ("city", "تقع في مقاطعة مونتيف.", None),
        ("person", "صار لاعبًا سودانيًا.", "صار لاعبًا هالفورانيًا."),
        ("person", "كتب Messiro على قميصه.", None),
        ("person", "أبوه ليونيل الأكبر.", None),
        ("film", "يدور حول الحب والحرب.", None),
        ("film", "نال فيلم الحب جائزة.", "نال فيلم ظلال الميناء جائزة."),
        ("city", "مساحتها 2.4 مليون كم².", "مساحتها 1.8 مليون كم²."),
        ("city", "مساحتها ٢٤٠٠٠٠٠ كم² (926,000 ميل مربع).", "مساحتها 1800000 كم²."),
        ("city", "تمتد على نحو 2,350,000 كم².", None),
        ("city", "تبلغ الكثافة السكانية 30 نسمة.", None),
    ],
)
def test_sentence_is_rewritten_or_left_out(owner, sentence, expected):
    assert rewrite(owner, [OPENINGS[owner], sentence])[1:] == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("owner", "sentence", "expected"),
    [
        ("person", "ليونيل أندريس ميسيرو (بالإسبانية: Lionel؛ 1987) هو لاعب.", "داريو تالفيرو (1987) هو لاعب."),
        ("morocco", "المغرب، رسميًا المملكة الشريفة، هو بلد.", "تارمادان، هو بلد."),
        ("club", "هامبورغ سيتي هو ناد في مدينة هامبورج.", "نادي دالغانور هو ناد في مدينة دالغانور."),
    ],
)
def test_opening_loses_every_other_name(owner, sentence, expected):
    assert rewrite(owner, [sentence]) == [expected]


def test_continuation_of_an_omitted_sentence_is_omitted():
    assert len(rewrite("person", [OPENINGS["person"], "لقب بالبرغوث.", "وقد أحب ذلك.", "اعتزل اللعب."])) == 2


@pytest.mark.parametrize(
    "sentence", ["بنى المستوطنون بلدة يورك، وهو الاسم القديم لها.", "بنوا بلدة أسموها مدينة يورك."]
)
def test_former_name_is_omitted_wherever_it_occurs(sentence):
    sentences = rewrite("city", [OPENINGS["city"], sentence, "نهبت في معركة يورك.", "مناخها معتدل."])
    assert sentences == ["زارمينا هي مدينة.", "مناخها معتدل."]


@pytest.mark.parametrize("style", load_vocabulary().person_styles)
def test_invented_person_keeps_no_form_of_the_real_name(style):
    names = load_vocabulary().person_styles[style]
    given_name, stem = max(names.f, key=len), max(names.stems, key=len)
    for seed in range(100):
        name = NameInventor(Random(seed), set()).invent_name("person", f"{given_name}ه {stem}ه", "f", style)
        assert given_name not in name.core.split()
        assert not name.part.startswith(stem)


def test_opening_without_the_name_prevents_the_copy():
    with pytest.raises(CopyError):
        rewrite("city", ["مونتفيدو أكبر مدينة في البلاد."])


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("ولد في 5 مايو 1950 وتوفي عام 1999.", ["ولد في 5 مايو 1942 وتوفي عام 1991."]),
        ("ولد سنة 850 في بلدة فيها 1500 نسمة.", ["ولد سنة 842 في بلدة فيها 1500 نسمة."]),
        ("لعب في موسم 1998–99.", []),
        ("عاش في القرن العشرين.", []),
    ],
)
def test_years_move_together_and_counts_stay(sentence, expected):
    assert rewrite("person", [OPENINGS["person"], sentence], -8)[1:] == expected


@given(st.integers(1, 10**7), st.integers(62, 94))
def test_scaled_count_is_smaller_and_agrees_with_its_noun(count, percentage):
    fact = Fact(str(count), format_value("count", str(count), "طابق"), "both")
    if scaled := scale_fact(fact, FLOORS, Decimal(percentage) / 100):
        assert int(scaled.value) < count
        assert scaled.text == format_value("count", scaled.value, "طابق")
    else:
        assert count < 200


@pytest.mark.parametrize("style", load_vocabulary().person_styles)
def test_invented_people_keep_their_gender_and_shared_surname(style):
    inventor, names = NameInventor(Random(0), set()), load_vocabulary().person_styles[style]
    father, daughter = (inventor.invent_name("person", *each, style) for each in (("جون كيري", "m"), ("آن كيري", "f")))
    assert father.core.split()[0] in names.m
    assert daughter.core.split()[0] in names.f
    assert father.part == daughter.part


def test_invented_title_has_no_word_of_the_original():
    inventor = NameInventor(Random(0), {"الطاحونه", "ظلال"})
    titles = [inventor.invent_name("work", "ظلال الطاحونة", None, "other").core for _ in range(100)]
    assert not any("الطاحونة" in title or "ظلال" in title for title in titles)


@pytest.fixture(scope="module")
def paired_dataset(starter_graph, tmp_path_factory):
    output_directory = tmp_path_factory.mktemp("paired") / "dataset"
    return acqad.generate(output_directory, graph=starter_graph, size=300, counterfactual=True, unanswerable=True)


@pytest.fixture(scope="module")
def pairs(paired_dataset):
    questions = {question.id: question for question in paired_dataset}
    return [(questions[each.counterfactual_of], each) for each in questions.values() if each.counterfactual_of]


def test_each_question_has_a_copy_or_a_counted_reason(paired_dataset, pairs):
    assert len(pairs) > 100
    assert len(pairs) + sum(paired_dataset.manifest.not_copied.values()) == 300


def test_copies_change_no_other_item(paired_dataset, starter_graph, tmp_path):
    plain = acqad.generate(tmp_path / "d", graph=starter_graph, size=300, unanswerable=True)
    assert list(plain) == [question for question in paired_dataset if not question.counterfactual_of]


def test_manifest_reproduces_the_copies(paired_dataset, starter_graph, tmp_path):
    assert list(acqad.generate(tmp_path / "d", graph=starter_graph, from_manifest=paired_dataset)) == list(
        paired_dataset
    )


def test_copy_has_no_real_name_nisba_or_id(pairs):
    for original, copy in pairs:
        gold = [
            sentence
            for title, sentences in copy.context
            if title in dict(copy.supporting_facts)
            for sentence in sentences
        ]
        text = normalize_for_search(" ".join([copy.question, copy.answer, *copy.answer_aliases, *gold]))
        for name, _, _ in original.evidences:
            assert not any(contains_mention(text, f" {each} ") for each in get_associated_nisbas(name))
            assert not contains_mention(text, normalize_for_search(name))
        assert not re.search("[A-Za-z]", "".join(sentence for _, sentences in copy.context for sentence in sentences))
        assert all(subject.startswith("invented:") for subject, _, _ in copy.evidence_ids)
        assert set(dict(copy.context)).isdisjoint(dict(original.context))
        is_unchanged = copy.answer_type in ("yes_no", "equality") or copy.reasoning.operator == "count"
        assert copy.answer != original.answer or is_unchanged


def test_copy_keeps_the_clause_in_which_each_player_has_the_shared_club(tmp_path):
    """A copy can have no Latin letters, so it loses the clause of every other pair's second player."""
    items, leads = [], {}
    for pair in range(12):
        clubs = {f"Q{100 + 3 * pair + offset}": f"نادي {make_name(3 * pair + offset)}" for offset in range(3)}
        items += [make_item(club_id, name, name, P31="Q476028") for club_id, name in clubs.items()]
        shared_id, *other_ids = clubs
        for number, other_id in enumerate(other_ids, 2 * pair):
            name, suffix = f"سالم {make_name(1000 + number)}", " FC" * (number % 4 == 3)
            items.append(
                make_item(f"Q{1000 + number}", name, name, P31=HUMAN, P21="Q6581097", P54=[shared_id, other_id])
            )
            career = f"اشتهر بسرعته في الملعب، وقد لعب مع {clubs[shared_id]} و{clubs[other_id]}{suffix}."
            leads[name] = f"{name} هو لاعب كرة قدم. {career}"
    options = {"only": ["shared_club"], "multi_hop": 1, "splits": [1, 0, 0], "size": 12, "workers": 1}
    graph = build_test_graph(tmp_path, leads, items)
    dataset = acqad.generate(tmp_path / "dataset", graph=graph, counterfactual=True, **options)
    copies = [question for question in dataset if question.counterfactual_of]
    assert (len(copies), dataset.manifest.not_copied) == (6, {"evidence_lost": 6})
    for copy in copies:
        assert all(copy.answer in dict(copy.context)[title][index] for title, index in copy.supporting_facts)


def test_validator_recomputes_the_answers_of_copies_and_finds_no_fault(paired_dataset, pairs):
    assert {"choice", "yes_no", "difference", "same"} <= {copy.reasoning.operator for _, copy in pairs}
    assert acqad.validate(paired_dataset).faults == {}


def test_validator_reports_a_real_name_and_a_missing_original(paired_dataset, pairs, tmp_path):
    items = {item["_id"]: item for item in json.loads((paired_dataset.path / "train.json").read_bytes())}
    original, copy = (items[question.id] for question in pairs[0])
    copy["question"] += f" {original['evidences'][0][0]}"
    (path := tmp_path / "items.json").write_text(json.dumps([original, copy, items[pairs[1][1].id]]))
    assert {"real_name_in_copy", "orphan_twin"} <= acqad.validate(path).faults.keys()


def test_evaluation_gives_the_gap_of_a_model_that_answers_from_memory(paired_dataset, pairs, cli, tmp_path):
    answers = {question.id: original.answer for original, copy in pairs for question in (original, copy)}
    scores = acqad.evaluate(paired_dataset, answers).counterfactual
    unchanged_share = 100 * sum(original.answer == copy.answer for original, copy in pairs) / len(pairs)
    assert (scores.originals.count, scores.originals.scores["em"]) == (len(pairs), 100)
    assert scores.copies.scores["em"] == pytest.approx(unchanged_share)
    assert scores.gap["em"].difference == pytest.approx(100 - unchanged_share)
    (path := tmp_path / "answers.json").write_text(json.dumps(answers))
    assert re.search(rf"em +100.0 +{unchanged_share:.1f} +\+", cli("evaluate", paired_dataset.path, path).stdout)


def test_card_declares_the_fiction_and_a_corpus_omits_it(paired_dataset, pairs, tmp_path):
    acqad.export(paired_dataset, "hotpot", tmp_path / "hotpot")
    assert "are fiction" in (tmp_path / "hotpot/README.md").read_text(encoding="utf-8")
    result = acqad.export(paired_dataset, "beir", tmp_path / "beir")
    assert f"Counterfactual copies left out: {len(pairs)}." in result.notes
    assert pairs[0][1].context[0][0] not in (tmp_path / "beir/corpus.jsonl").read_text(encoding="utf-8")


def test_report_counts_the_copies_apart(paired_dataset, tmp_path):
    page = acqad.report(paired_dataset, tmp_path / "report.html").read_text(encoding="utf-8")
    assert "counterfactual copies" in page
    assert "unreadable items" not in page


def test_paper_preset_is_refused(tmp_path):
    with pytest.raises(AcqadError, match="paper preset has no rival chains"):
        acqad.generate(tmp_path / "d", preset="paper", counterfactual=True)
