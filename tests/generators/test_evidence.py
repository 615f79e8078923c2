import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from acqad.arabic.dates import read_date
from acqad.arabic.mentions import find_whole_words
from acqad.arabic.normalize import fold_text
from acqad.generators.evidence import Evidence, find_evidence, has_gap, is_contradicted
from acqad.kg.model import Entity, Fact
from acqad.queries.lexicon import Lexicon
from acqad.queries.lexicon.cues import parse_cue

PROPERTIES = Lexicon().properties


def build_fact(entry, text, as_of):
    """Return the fact shown as `text`. A quantity is written in the base unit."""
    value = text
    if entry.kind == "date":
        (value,) = read_date(fold_text(text))
    elif entry.kind not in ("entity", "text"):
        value = text.split()[0].replace(",", "")
    return Fact(value, text, "infobox", as_of=as_of)


def build_entity(name, texts, lead, label="نون", as_of=None):
    entry = PROPERTIES[name]
    facts = tuple(build_fact(entry, text, as_of) for text in texts)
    return Entity(id="page:نون", label=label, lead=tuple(lead), facts={entry.id: facts}), entry, facts


def find_in_lead(name, text, *lead, others=(), aliases=(), **options):
    entity, entry, facts = build_entity(name, (text, *others), lead, **options)
    return find_evidence(entity, entry, facts[0], Entity(id=text, label=text, aliases=aliases))


def find_index(name, text, *lead, **options):
    evidence = find_in_lead(name, text, *lead, **options)
    return evidence and evidence.sentence_index


def check_contradiction(name, texts, *lead, **options):
    return is_contradicted(*build_entity(name, texts.split("|"), lead, **options), ())


@pytest.mark.parametrize(
    ("name", "value", "sentence"),
    [
        ("capital", "الرباط", "نون دولة عربية، وعاصمتها الرباط."),
        ("capital", "مابوتو", "عاصمتها وأكبر مدنها هي مابوتو."),
        ("capital", "أثينا", "أثينا هي عاصمة البلاد."),
        ("capital", "بكين", "عاصمة نون هي مدينة بكين."),
        ("country", "سويسرا", "نون مدينة صغيرة تقع في غرب سويسرا."),
        ("country", "مصر", "نون مدينة وميناء بمصر."),
        ("birthplace", "وهران", "وُلِدَ في حي قديم بوهران."),
        ("birthplace", "باريس", "نون ممثلة من مواليد 5 مايو 1975 في باريس."),
        ("birthplace", "لندن", "ولد ونشأ في لندن."),
        ("death_place", "روما", "ولد في ميلانو، وتوفى في روما."),
        ("birth_date", "14 مارس 1879", "نون (14 مارس 1879 – 18 أبريل 1955) عالم."),
        ("death_date", "18 أبريل 1955", "نون (14 مارس 1879 – 18 أبريل 1955) عالم."),
        ("death_date", "1931", "توفي عام 1931م."),
        ("father", "حليم الرومي", "هي ابنة الموسيقار اللبناني حليم الرومي."),
        ("mother", "هدى", "والده سعيد، وأمه هدى."),
        ("director", "يوسف شاهين", "نون فيلم مصري من تأليف وإخراج يوسف شاهين."),
        ("population", "713,016", "يُقدَّر عدد سكانها بنحو 713,016 نسمة."),
        ("borders", "مالي", "يحدها من الشمال المغرب، ومن الجنوب السنغال، ومن الشرق مالي."),
        ("record", "أسرع حيوان بري", "وهو أسرع حيوان بري."),
    ],
)
def test_statement_is_evidence(name, value, sentence):
    assert find_index(name, value, sentence) == 0


@pytest.mark.parametrize(
    ("name", "value", "sentence"),
    [
        ("capital", "دمشق", "حلب ثاني أكبر مدينة بعد العاصمة دمشق."),
        ("capital", "بون", "كانت عاصمتها بون."),
        ("capital", "لاغوس", "وعاصمتها لاغوس سابقًا."),
        ("capital", "أبيدجان", "وعاصمتها الاقتصادية أبيدجان."),
        ("capital", "سيدني", "ليست عاصمتها سيدني."),
        ("largest_city", "حلب", "وثاني أكبر مدنها حلب."),
        ("country", "مصر", "نون مدينة في الصحراء المصرية."),
        ("country", "فرنسا", "نون مدينة قرب الحدود في فرنسا."),
        ("continent", "أفريقيا", "نون جمهورية على خليج غينيا الواقع في غرب أفريقيا."),
        ("birthplace", "حلب", "وُلد لأب من حلب."),
        ("birthplace", "حلب", "وُلد لأب يعمل في حلب."),
        ("birthplace", "باريس", "ولد عام 1900 وتوفي في باريس."),
        ("birthplace", "باريس", "ولد عام 1900، توفي في باريس."),
        ("birthplace", "تونس", "والده تاجر ولد في تونس."),
        ("birthplace", "تونس", "ولد ابنه في تونس."),
        ("birthplace", "بغداد", "وقيل إنه ولد في بغداد."),
        ("birthplace", "نيويورك", "ولد في ولاية نيويورك."),
        ("birthplace", "روما", "ولد في رومانيا."),
        ("death_place", "لندن", "ولد في لندن."),
        ("birth_date", "1850", "ولد عام 1850 أو 1851."),
        ("birth_date", "603", "ولد سنة 603 هـ."),
        ("birth_date", "1943", "نون (ولد 1879 - 1943) شاعر."),
        ("death_date", "1941", "نون رئيس الجمهورية (1936-1941)."),
        ("release", "1929", "اشتهر بكتابه الذي نشر عام 1929."),
        ("population", "500", "يبلغ عدد سكانها 500 ألف نسمة."),
        ("population", "500", "يبلغ عدد سكانها 500,000 نسمة."),
        ("population", "500", "يبلغ عدد سكانها 1,500 نسمة."),
        ("population", "9,000", "يزيد عدد سكانها على 9,000 نسمة."),
        ("population", "500", "يبلغ عدد سكانها 500 - 600 نسمة."),
        ("population", "8,416,535", "يبلغ عدد سكانها 8.4 مليون نسمة."),
        ("elevation", "40 م", "ترتفع عن سطح البحر 40 قدمًا."),
        ("birth_date", "4 مايو 1950", "ولد في 5 مايو 1950."),
        ("birth_date", "1350", "ولد في 3 رجب 1350."),
        ("citizenship", "فرنسا", "نون هو شاعر كندي من أصل فرنسي."),
        ("citizenship", "فرنسا", "نون هو شاعر فرنسي المولد."),
        ("citizenship", "فرنسا", "نون هو مدافع في فريق فرنسي."),
        ("citizenship", "فرنسا", "نون هو مؤرخ الأدب الفرنسي."),
        ("citizenship", "فرنسا", "نون هو شاعر، والده تاجر فرنسي."),
        ("citizenship", "الولايات المتحدة", "نون هو حكم كرة قدم أمريكية."),
        ("citizenship", "تركيا", "سعد بن تركي شاعر."),
        ("citizenship", "النيجر", "نون هو شاعر نيجيري."),
        ("citizenship", "السودان", "نون هو شاعر جنوب سوداني."),
        ("citizenship", "جمهورية الكونغو", "نون هو شاعر كونغولي."),
        ("occupation", "طبيب", "نون هو شاعر تزوج من طبيبة."),
        ("clubs", "نادي برشلونة", "لعب مع برشلونة ب."),
        ("clubs", "نادي الفجر", "لعب مع نادي النور ودرب نادي الشروق ونادي الفجر."),
        ("cast", "سامي نور", "الفيلم من بطولة هدى كامل وإخراج سامي نور."),
        ("borders", "عمان", "يحدها من الجنوب خليج عمان."),
        ("borders", "غيانا", "يحدها من الشرق غيانا الفرنسية."),
        ("record", "أطول نهر في أوروبا", "وهو ثاني أطول نهر في أوروبا."),
    ],
)
def test_mention_without_statement_is_not_evidence(name, value, sentence):
    assert find_index(name, value, sentence) is None


def test_statement_is_preferred_to_earlier_mention():
    assert find_index("birthplace", "باريس", "كان عمدة باريس.", "درس الحقوق.", "ولد في باريس.") == 2


def test_definition_cue_matches_only_first_sentence():
    assert find_index("country", "مصر", "نون واحة.", "وأقرب مدينة كبيرة في مصر بعيدة.") is None


def test_second_sentence_with_copula_is_definition():
    assert find_index("country", "مصر", "نون (Nun).", "هي مدينة في مصر.") == 1


def test_cue_before_list_applies_to_each_item():
    sentence = "له لغتان رسميتان هما العربية والكردية."
    assert find_index("official_language", "الكردية", sentence, others=["العربية"]) == 0


def test_value_is_not_matched_inside_longer_value():
    assert find_index("borders", "غينيا", "تحدها غينيا العليا.", others=["غينيا العليا"]) is None


def test_word_of_entity_name_is_not_clause_break():
    assert find_index("birthplace", "تونس", "ولد ابن خلدون في تونس.", label="ابن خلدون") == 0


@pytest.mark.parametrize(
    ("name", "value", "sentence", "mention"),
    [
        ("population", "17,783", "بلغ عدد سكانها 17783 نسمة.", "17783"),
        ("population", "17,783", "يقدر عدد سكانها بـ ١٧٬٧٨٣ نسمة.", "١٧٬٧٨٣"),
        ("population", "32,000", "يسكنها نحو 32 ألف نسمة.", "32 ألف"),
        ("population", "3,000", "يسكنها ثلاثة آلاف نسمة.", "ثلاثة آلاف"),
        ("area", "12.5 كم²", "تبلغ مساحتها 12.50 (كم²)، وهي صغيرة.", "12.50 (كم²)"),
        ("area", "12.5 كم²", "تبلغ مساحتها 1250 هكتارًا.", "1250 هكتارًا"),
        ("elevation", "305 م", "ترتفع عن سطح البحر 1000 قدم.", "1000 قدم"),
        ("elevation", "-28 م", "يبلغ ارتفاعها -28 م.", "-28 م"),
        ("birth_date", "5 نوفمبر 1950", "ولد في 5 تشرين الثاني 1950 في حلب.", "5 تشرين الثاني 1950"),
        ("birth_date", "5 نوفمبر 1950", "ولد في نوفمبر 5، 1950.", "نوفمبر 5، 1950"),
        ("birth_date", "5 نوفمبر 1950", "ولد في الخامس من نوفمبر عام 1950م.", "الخامس من نوفمبر عام 1950"),
        ("birth_date", "25 نوفمبر 1950", "ولد في 25/11/1950.", "25/11/1950"),
        ("birth_date", "25 نوفمبر 1950", "ولد في 1950-11-25.", "1950-11-25"),
        ("birth_date", "1950", "ولد في 5 نوفمبر 1950.", "1950"),
        ("birth_date", "356 ق.م", "ولد سنة 356 قبل الميلاد.", "356 قبل الميلاد"),
        ("birth_date", "5 مايو 1950", "نون (18 رجب 1369 هـ / 5 مايو 1950 -) شاعر.", "5 مايو 1950"),
        ("death_date", "2 يناير 1999", "نون (5 مايو 1950 بحلب - 2 يناير 1999 في حمص) شاعر.", "2 يناير 1999"),
        ("birthplace", "حلب", "نون (5 مايو 1950 بِحَلب في سوريا -) شاعر.", "حَلب"),
        ("death_place", "حمص", "نون (1950 بحلب - 1999 في حمص) شاعر.", "حمص"),
        ("birthplace", "الإسكندرية", "ولد في الاسكندريه.", "الاسكندريه"),
        ("citizenship", "بولندا", "نون هو كاتب سيناريو، وملحن، من بولندا.", "بولندا"),
        ("country", "السعودية", "نون قرية في المملكة العربية السعودية.", "المملكة العربية السعودية"),
        ("currency", "يورو", "عملتها اليورو.", "اليورو"),
        ("official_language", "اللغة العربية", "لغتها الرسمية هي العربية.", "العربية"),
        ("occupation", "ممثل", "نون هي مغنية وممثلة لبنانية.", "ممثلة"),
        ("clubs", "نادي الفجر", "لعب مع نادي النور وشباب الوادي والفجر.", "الفجر"),
        ("clubs", "نادي ليون", "لعب لليون.", "ليون"),
        ("cast", "سامي نور", "الفيلم من بطولة هدى كامل، ليلى حسن وسامي نور.", "سامي نور"),
        ("calling_code", "+212", "رمز الاتصال الدولي +212.", "+212"),
    ],
)
def test_mention_is_value_as_written(name, value, sentence, mention):
    assert find_in_lead(name, value, sentence) == Evidence(0, mention)


@pytest.mark.parametrize(
    ("name", "value", "sentence", "mention"),
    [
        ("citizenship", "الولايات المتحدة", "نون هو شاعر أميركي.", "أميركي"),
        ("citizenship", "كوريا الجنوبية", "نون هي شاعرة كورية جنوبية.", "كورية جنوبية"),
        ("citizenship", "ألمانيا", "نون هو شاعر نمساوي وألماني.", "ألماني"),
        ("citizenship", "كندا", "نون هو متزلج على الجليد كندي.", "كندي"),
        ("citizenship", "تشيلي", "نون (1950 في تشيلي -) هو شاعر تشيلي.", "تشيلي"),
        ("production_country", "مصر", "نون فيلم غنائي مصري.", "مصري"),
        ("area", "7 كم²", "تبلغ مساحتها 7 كم.", "7 كم"),
        ("birth_date", "5 يونيو 1990", "ولد في 5/6/1990.", "5/6/1990"),
        ("clubs", "الفجر", "لعب للفجر.", "للفجر"),
    ],
)
def test_mention_that_cannot_be_answer_is_derived(name, value, sentence, mention):
    assert find_in_lead(name, value, sentence) == Evidence(0, mention, is_derived=True)


def test_alias_of_value_is_matched():
    assert find_in_lead("birthplace", "مومباي", "ولد في بومباي.", aliases=("بومباي",)) == Evidence(0, "بومباي")


def test_year_alone_is_partial_and_full_date_is_preferred():
    lead = "نون (1950 - 1999) شاعر.", "ولد في 5 مايو 1950."
    assert find_in_lead("birth_date", "5 مايو 1950", lead[0]) == Evidence(0, "1950", is_partial=True)
    assert find_in_lead("birth_date", "5 مايو 1950", *lead) == Evidence(1, "5 مايو 1950")


def test_figure_of_another_year_is_not_evidence():
    sentence = "بلغ عدد سكانها 900 نسمة عام 2004."
    assert find_index("population", "900", sentence, as_of="2004") == 0
    assert find_index("population", "900", sentence, as_of="2014") is None


@pytest.mark.parametrize(
    "sentence",
    [
        "ولد عام 1950، ولعب مع و و.",
        "نون هو ليبي، ولد عام 1950.",
        "نون هو وشاعر ليبي، ولد عام 1950.",
        "ولد عام 1950 في في ليبيا.",
        "ولد عام 1950، وتوفي بسبب.",
        "نون () شاعر ولد عام 1950.",
        "ولد عام 1950 في [[سرت]].",
        "نون فيلم من نوع ودراما صدر عام 1950.",
        "الفيلم من إنتاج، ومن توزيع، وهو من إخراج زيد.",
        "الفيلم مقتبس من من تأليف زيد.",
        "ترتفع عن سطح البحر م، ويسكنها 900 نسمة.",
        "يقدر عدد سكانها بـ نسمة.",
        "وقد انتخب.",
        "شارك مع ومنتخب ليبيا لكرة القدم.",
        "نون لاعب كرة قدم في مراكز والوسط والهجوم.",
        "الفيلم من إخراج زيد، أما السيناريو فكان من كتابة وزيد.",
        "من الجوائز التي نالتها.",
        "نون فيلم من نوع حربي ودراما و أُصدر في 1950.",
        "تبلغ مساحة هذه المدينة (كم²).",
    ],
)
def test_sentence_that_lost_template_is_not_evidence(sentence):
    assert has_gap(sentence)
    assert find_in_lead("birth_date", "1950", sentence) is None


@pytest.mark.parametrize(
    "sentence",
    [
        "نون هو وزير ليبي.",
        "هو ليبي الجنسية.",
        "عاصمتها هي واغادوغو.",
        "عاصمتها هي ماليه.",
        "درس الطب و الصيدلة.",
        "ولد في واشنطن.",
        "الفيلم من تأليف وإخراج زيد.",
        "هو كاتب سيناريو، ومنتج.",
    ],
)
def test_complete_sentence_has_no_gap(sentence):
    assert not has_gap(sentence)


@pytest.mark.parametrize(
    ("name", "values", "sentence"),
    [
        ("citizenship", "مصر", "نون هو عالم مصري أمريكي."),
        ("citizenship", "مصر", "نون هي عالمة مصرية وأمريكية."),
        ("citizenship", "كندا", "نون هو شاعر كندي من أصل فرنسي."),
        ("citizenship", "كندا", "نون هو شاعر كندي يحمل الجنسية الفرنسية."),
        ("citizenship", "إيطاليا", "نون هو شاعر إيطالي (وحمل سابقًا جنسية مملكة سردينيا)."),
        ("citizenship", "كندا", "نون هو شاعر أسترالي."),
        ("citizenship", "كندا", "نون هو عالم فلك من بولندا."),
        ("country", "مصر", "نون مدينة تقع في السودان."),
        ("borders", "ليبيا", "يحدها من الشرق ليبيا، ومن الغرب الجزائر."),
        ("birth_date", "4 مايو 1950", "ولد في 5 أيار 1950."),
        ("birth_date", "1850", "ولد عام 1850 أو 1851."),
        ("release", "2005", "نون فيلم أنتج عام 2005، وعرض عام 2006."),
        ("death_date", "1998", "نون (1950 - 1999) شاعر."),
        ("founding", "1994", "نون جامعة تأسست في العام الدراسي 2014-2015، إلا أن الكلية التقنية تأسست عام 1994."),
        ("birthplace", "حلب", "ولد عام 1950 في دمشق."),
        ("birthplace", "حلب", "ولد بدمشق."),
        ("population", "900", "بلغ عدد سكانها 1200 نسمة."),
        ("official_language", "العربية", "لغتاها الرسميتان هما العربية والكردية."),
        ("director", "سامي نور", "نون فيلم من إخراج سامي نور وهدى كامل."),
        ("director", "سامي نور", "نون فيلم من إخراج هدى كامل وسامي نور."),
        ("author", "سامي نور", "نون رواية من تأليف هدى كامل."),
    ],
)
def test_other_or_additional_value_is_contradiction(name, values, sentence):
    assert check_contradiction(name, values, sentence)


@pytest.mark.parametrize(
    ("name", "values", "sentence"),
    [
        ("citizenship", "مصر|الولايات المتحدة", "نون هو عالم مصري أمريكي."),
        ("citizenship", "المملكة المتحدة", "نون هو شاعر اسكتلندي."),
        ("citizenship", "مصر", "نون هو مدافع مصري في فريق إيطالي."),
        ("citizenship", "إيطاليا|مملكة سردينيا", "نون هو شاعر إيطالي (وحمل سابقًا جنسية مملكة سردينيا)."),
        ("country", "الولايات المتحدة", "نون مدينة تقع في جورجيا في الولايات المتحدة."),
        ("birth_date", "5 مايو 1950", "نون (1950 - 1999) شاعر."),
        ("birth_date", "1950", "ولد عام 1950، وتخرج عام 1972."),
        ("birth_date", "1950", "ولد سنة 1369 هـ."),
        ("birth_date", "1950", "نون هو بطل العالم (1975 - 1980)."),
        ("birth_date", "1950", "نون (حكم 1975 - 1980) أمير."),
        ("continent", "آسيا", "نون دولة تقع في آسيا وتحتل الجزء الأكبر من هضبة."),
        ("continent", "آسيا", "يقع نون في قارة آسيا، وعاصمته عمان."),
        ("birthplace", "حلب", "ولد عام 1950 في سوريا."),
        ("birthplace", "حلب", "ولد في أسرة فقيرة."),
        ("birthplace", "لايبزيغ", "ولد في لايبزج."),
        ("population", "8,416,535", "يبلغ عدد سكانها 8.4 مليون نسمة."),
        ("director", "سامي نور", "نون فيلم من إخراج سامي نور وبطولة هدى كامل."),
        ("director", "سامي نور", "نون فيلم من إخراج سامي نور وصدر عام 1990."),
        ("director", "سامي نور|هدى كامل", "نون فيلم من إخراج سامي نور وهدى كامل."),
    ],
)
def test_compatible_statement_is_not_contradiction(name, values, sentence):
    assert not check_contradiction(name, values, sentence)


def test_population_is_contradicted_only_for_same_year():
    sentence = "بلغ عدد سكانها 1200 نسمة عام 2004."
    assert check_contradiction("population", "900", sentence, as_of="2004")
    assert not check_contradiction("population", "900", sentence, as_of="2014")


@pytest.mark.parametrize("cue", ["فيلم {nisba}", "^ {nisba} الجنسية", "^ فيلم ... {nisba}", "^ {nisba} {y}"])
def test_malformed_nisba_cue_is_rejected(cue):
    with pytest.raises(ValueError, match="«"):
        parse_cue(cue)


def test_overlong_sentence_is_skipped():
    assert find_index("birthplace", "حلب", "ولد في حلب" + " القديمة" * 400, "ولد في حلب.") == 1


@pytest.mark.parametrize(("relation", "name"), [("place of birth", "birthplace"), ("occupation", "occupation")])
def test_recall_on_real_sentences_is_at_least_80_percent(shared, relation, name):
    with gzip.open(shared / "data/qa/sredfm-ar-1000.jsonl.gz", "rt", encoding="utf-8") as lines:
        results = [
            find_in_lead(name, triple["object"], record["text"], label=triple["subject"])
            for record in map(json.loads, lines)
            for triple in record["gold_triples"]
            if triple["relation"] == relation
        ]
    assert sum(evidence is not None for evidence in results) >= 0.8 * len(results) > 0


WORDS = "ولد في باريس بباريس وباريس الباريسي و ( ) - ، / 1900 5 مايو نون ـ ً هو شاعر فرنسي سكانها عدد ألف"
LEADS = st.lists(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3)).map(" ".join), max_size=3)
FACTS = [("birthplace", "باريس"), ("birth_date", "5 مايو 1900"), ("citizenship", "فرنسا"), ("population", "1,900")]


@given(LEADS, st.sampled_from(FACTS))
def test_mention_is_whole_words_of_sentence_without_gap(lead, fact):
    check_contradiction(*fact, *lead)
    if evidence := find_in_lead(*fact, *lead):
        sentence = lead[evidence.sentence_index]
        assert list(find_whole_words(sentence, evidence.mention))
        assert not has_gap(sentence)
