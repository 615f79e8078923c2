"""The reasons for which a candidate question is rejected. A manifest counts them by code."""

from enum import StrEnum
from typing import Self


class Reason(StrEnum):
    """The value is the code. `description` and `arabic_description` are shown to users."""

    description: str
    arabic_description: str

    def __new__(cls, code: str, description: str = "", arabic_description: str = "") -> Self:
        member = str.__new__(cls, code)
        member._value_, member.description, member.arabic_description = code, description, arabic_description
        return member

    SHARED_NAME = "shared_name", "two entities have the name", "اسم مشترك بين كيانين"
    GLOSSED_NAME = "glossed_name", "a name contains a gloss", "في الاسم شرح أو بديل"
    UNKNOWN_CLASS = "unknown_class", "the class of a named entity is unknown", "صنف الكيان المذكور مجهول"
    SUBJECT_ENDED = "subject_ended", "the subject no longer exists", "الكيان لم يعد قائمًا"
    ANACHRONISM = "anachronism", "the subject lived too long ago", "عاش الشخص في زمن سابق لهذه المعلومة"
    UNCONFIRMED_BCE = "unconfirmed_bce", "only Wikidata gives a year BCE", "سنة قبل الميلاد مصدرها ويكي بيانات وحدها"
    WRONG_CLASS = "wrong_class", "a value is not of the property's class", "القيمة ليست من صنف الخاصية"
    CONTRADICTED = "contradicted", "the lead states another value", "مقدمة المقالة تذكر قيمة أخرى"
    UNDATED = "undated", "a figure that changes has no year", "رقم متغير بلا سنة"
    SEVERAL_ANSWERS = "several_answers", "a step has several answers", "لإحدى الخطوات أكثر من جواب"
    SEVERAL_SUBJECTS = "several_subjects", "an inverse step may have several answers", "للقيمة أكثر من صاحب"
    INCOMPLETE_LIST = "incomplete_list", "a list may be incomplete", "قد تكون القائمة ناقصة"
    MEMBER_COUNT = "member_count", "a list has too few or too many members", "عناصر القائمة أقل أو أكثر مما يُقارَن"
    MISSING_FACT = "missing_fact", "a member of a list lacks the compared fact", "تنقص المعلومة أحد عناصر القائمة"
    UNCERTAIN_TERM = "uncertain_term", "no one term certainly covers the date", "لا تغطي التاريخَ ولايةٌ واحدة بيقين"
    NOT_UNIQUE = "not_unique", "several entities meet all the clues", "تنطبق القرائن على أكثر من كيان"
    POSSIBLE_RIVAL = "possible_rival", "another entity may meet all the clues", "قد تنطبق القرائن على كيان آخر"
    RIVAL_IN_TEXT = "rival_in_text", "another lead states all the clues", "مقدمة مقالة أخرى تذكر القرائن كلها"
    REDUNDANT_CLUE = "redundant_clue", "a clue is not needed", "إحدى القرائن زائدة"
    CYCLE = "cycle", "a path returns to an earlier name", "يعود المسار إلى اسم سابق"
    SKIPPABLE_STEP = "skippable_step", "a paragraph lets a step be skipped", "فقرة تغني عن إحدى الخطوات"
    SINGLE_PARAGRAPH = "single_paragraph", "one paragraph holds the chain", "فقرة واحدة تكفي للجواب"
    GIVE_AWAY = "give_away", "the question gives away a step", "السؤال يكشف جواب إحدى الخطوات"
    EVIDENCE_STYLE = "evidence_style", "no paragraph of the requested style states a fact", "لا دليل من النوع المطلوب"
    SEVERAL_SPLITS = "several_splits", "the facts belong to different splits", "معلوماته موزعة على أكثر من قسم"
    DOMINANT_ANSWER = "dominant_answer", "the answer would dominate", "جوابه سيغلب على غيره"
    TIE = "tie", "a tie", "تساوٍ"
    NEAR_TIE = "near_tie", "a near tie", "تقارب شديد"
    OVERLAPPING_VALUES = "overlapping_values", "two values may overlap", "قد تدل القيمتان على شيء واحد"
    AMBIGUOUS_DIFFERENCE = "ambiguous_difference", "the difference can be counted in two ways", "للفرق حسابان"
    ROUNDED_DIFFERENCE = "rounded_difference", "the difference rests on rounded figures", "الفرق مبني على أرقام مقرَّبة"
    NO_WORDING = "no_wording", "no wording fits", "لا صياغة مناسبة"
    TOO_FEW_RIVALS = "too_few_rivals", "too few paragraphs offer another value", "الفقرات التي تذكر قيمة أخرى قليلة"
    TOO_FEW_DISTRACTORS = "too_few_distractors", "too few paragraphs to distract", "الفقرات المشتِّتة قليلة"
    DUPLICATE = "duplicate", "it repeats a question", "سؤال مكرر"
    MARKED_BAD = "marked_bad", "a reviewer marked it bad", "رفضه المراجع"
    EXCLUDED_FACT = "excluded_fact", "it or its evidence states an excluded fact", "فيه أو في دليله معلومة مستبعدة"
    UNCORROBORATED = "uncorroborated", "one source alone gives a list's only value", "قيمة وحيدة لا يؤيدها مصدر ثانٍ"
    UNSUITABLE_SUBJECT = "unsuitable_subject", "the property does not suit its subject", "الخاصية لا تناسب الكيان"
    OBVIOUS_COUNTRY = "obvious_country", "an anchor's name or fame reveals its country", "الاسم أو الشهرة يكشفان البلد"
    DISTANT_VALUES = "distant_values", "the compared things differ in scale or era", "المقارَنان متباعدان حجمًا أو عصرًا"
    DISPUTED_ENTITY = "disputed_entity", "the status of an entity is disputed", "وضع الكيان محل نزاع"
    UNCLEAR_NAME = "unclear_name", "a name is too short or not in Arabic letters", "الاسم مبهم أو بحروف غير عربية"
    HOP_COUNT = "hop_count", "it has too few or too many hops", "خطواته أقل أو أكثر من المطلوب"
    ANSWERED_CORRECTLY = "answered_correctly", "a model answered it correctly", "أجاب عنه نموذج إجابة صحيحة"
    REBALANCED = "rebalanced", "its answer predominated after filtering", "غلب جوابه بعد التصفية"
    IMPLAUSIBLE = "implausible", "a fact conflicts with another date or figure", "المعلومة تناقض تاريخًا أو رقمًا آخر"
    CONTESTED = "contested", "another date may be called the founding", "للتأسيس أكثر من تاريخ محتمل"
    GUESSABLE_VALUE = "guessable_value", "a wrong subject leads to the same value", "القيمة نفسها لكيانات أخرى"


class CopyFailure(StrEnum):
    """Why a question has no counterfactual copy. A manifest counts them by code."""

    FIXED_VALUE = "fixed_value"
    NO_NAME = "no_name"
    NAME_LEFT = "name_left"
    VALUE_LEFT = "value_left"
    EVIDENCE_LOST = "evidence_lost"


def describe_reason(code: str, *, in_arabic: bool = False) -> str:
    """Describe a key of a manifest's `dropped`. Datasets of acqad 0.1.0 have English descriptions as keys."""
    if code not in Reason:
        return code
    return Reason(code).arabic_description if in_arabic else Reason(code).description
