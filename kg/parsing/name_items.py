"""Parsing one item of a list of names: its link, its term, its notes and the words around it.

An item gives a name only if every other word in it is known to leave the fact true.
"""

import re
from functools import lru_cache

from msgspec import Struct

from acqad.arabic.dates import is_month_name
from acqad.arabic.normalize import fold_text, strip_title_suffix
from acqad.kg.model import Link, PropertySpec
from acqad.kg.parsing.free_text import (
    DEGREES,
    DIVISION_NOUNS,
    EPITHET,
    GIVEN_NAME,
    MAX_NAME_WORDS,
    OCCUPATIONS,
    OTHER_CREDIT,
    count_name_words,
    is_nisba,
    names_country,
    strip_descriptor,
)
from acqad.kg.parsing.names import is_disambiguation_title
from acqad.kg.parsing.notes import (
    BLESSING,
    FORMER,
    NOMINATION,
    check_notes,
    is_property_note,
    parse_term,
    remove_literal_words,
)
from acqad.kg.parsing.value_classes import has_wrong_name
from acqad.kg.parsing.values.dates import ERA
from acqad.kg.parsing.values.qualifiers import DOUBT, PARENTHETICAL, UNKNOWN, compile_word_pattern
from acqad.kg.parsing.wikitext.locale_names import find_country_name, is_known_place

# Several checks fold the same name.
_fold_cached = lru_cache(maxsize=1 << 10)(fold_text)

LINK_MASK = "\0"
"""Replaces the characters of a link in a masked text."""
_MASKED_LINK = re.compile(f"{LINK_MASK}+")

ORGANIZATION_NOUN = re.compile(
    "(?:ال)?(?:دار|موسسه|مكتبه|مطبعه|منشورات|شركه|مركز|هييه|مجلس|وزاره|جامعه|كليه|معهد|مدرسه|اكاديميه)(?= )(?! البيضاء)"
)

_PROFESSION_PROPERTIES = ("P106", "P39")
_COMMON_NOUN_PROPERTIES = (*_PROFESSION_PROPERTIES, "P101", "P136", "P921", "P410", "P413", "P452", "P1056")
"""Occupation, position, field, genre, subject, rank, playing position, industry and product: none is a proper name."""
_AWARD, _EDUCATED_AT = "P166", "P69"
_TRAILING_YEAR = re.compile(r" (?:(?:ل?عام|ل?سنة|في) )*\d{4}م?\.? *$")
_CHILD_COUNT = re.compile(r"^\d|(?<!\S)و?(?:ولدان|ولدين|بنتان|بنتين|ابنان|ابنتان|اولاد|ابناء|بنات|اطفال)(?!\S)")
_PUNCTUATION = ' .:«»"“”*¹²³⁴⁵⁶⁷⁸⁹'
_NO_VALUE = re.compile(
    r"ذكر|انثي|نعم|لا|لا احد|لا شيء|(?:بدون|بلا)(?: \w+)?|شاغر|none|اعزب|عزباء|لم [يت]تزوج|غير متزوجه?"
    r"|معتزله?|اعتزل|المجموع|عديمه? الجنسيه|علي قيد الحياه|(?:ما ?زال|لا ?يزال) .*|حي يرزق|صامت|جماعي|نشر ذاتي"
)
_MARKUP = re.compile(r"\[\[|\]\]|\}\}|<")
_MORE_ITEMS = re.compile(
    r"(?:و ?)?(?:\d+ )?(?:غيرها|غيرهم|اخري|اخرون|اخرين|الخ|المزيد|القايمه|قايمه|انظر|طالع)(?![ء-ي])"
)

_HONORIFICS = (
    "دكتور|شيخ|سيد|استاذ|مهندس|لواء|فريق|مشير|سير|لورد|امام|حاج|قديس|بابا|خليفه|خديوي|امبراطور|ملك|امير|سلطان|رييس"
    "|بروفيسور|بروفسور|قاضي|عميد|عقيد|جنرال"
)
_SETTLEMENT_NOUNS = "مدينه|قريه|بلده"
_FEATURE_NOUNS = "نهر|جبل|جبال|جزيره|شركه|لغه"
_RELATIVE_LOCATIONS = "ب?ال?قرب|قرب|قريبا|ضواحي|ريف|خارج|وسط|نواحي|احدي|احد"
_COMMON_NOUN = re.compile(
    rf"(?:ال)?(?:{_HONORIFICS}|{OCCUPATIONS}|{_SETTLEMENT_NOUNS}|{_FEATURE_NOUNS}|{DIVISION_NOUNS}|شمال|جنوب|شرق|غرب"
    r"|وسط|ريف|حي|عاصم|دول|بلد|جامع|كلي|مدرس|مستشفي|قصر|منزل|اب|ام|زوج|طلاق|زواج"
    r"|متزوج|يتيم|فلاح|تاجر|مخيم|ضاحي|واح|مملك|امار|ناحي|بلدي|دوار|قبيل)ه?"
)
_DAY_PREFIX = re.compile(r"\d\d? ")
_DATE_TITLE = re.compile(r"(?:عقد |القرن )?\d{1,4}(?: ه| ق\.? ?م)?")
_PERSON_PREFIX = re.compile(
    rf"(?:(?:ال(?:{_HONORIFICS}|{OCCUPATIONS})ه?(?: ال\w+يه?)?|دكتوره?|سير|[دام](?:[./]|$)|جلاله|سمو|معالي|فخامه|فضيله"
    r"|سماحه|صاحبه? (?:الجلاله|السمو(?: الملكي)?)|المغفور لها?|المرحومه?|شيخ الاسلام|الحافظ) ?)++"
)
_HONORIFIC_PREFIX = re.compile(
    r"^(?:(?:الدكتورة?|ال[أا]ستاذة?|المهندسة?|البروفي?سورة?|معالي|فضيلة الشيخ) |(?:[أا]\. ?)?د ?[./] ?)+(?=\w+ \w)"
)
_PROPERTY_PREFIXES = {
    "P276": re.compile(r"ال(?:قسم|جزء|طرف) (?:ال\w+ي ){1,2}من|(?:وسط|قلب) مدينه"),
    _AWARD: re.compile("(?:حصلت?|حازت?|حاصله?|حايزه?) علي|نالت?|[0-9]{4}"),
    _EDUCATED_AT: re.compile(rf"(?!.*فخري)(?:(?:ال)?(?:{DEGREES})(?: في [ء-ي ]+)?|تخرجت?) من|خريجه?"),
}
"""By property, further words before a link that leave the fact true."""
_PERSON_SUFFIX = re.compile(rf"باشا|بك|{BLESSING.pattern}")
_PLACE_SUFFIX = re.compile("المكرمه|المنوره|الشريف|الاشرف|المحتله")
_LATIN_SPELLING = re.compile(r"(?<=[ء-ي\0])(?: [A-Z][\w.'-]*){2,5} *$")
_PEOPLE_TITLE = re.compile(r"(?:ال)?(?:سينما|شعب|جنسيه|قانون الجنسيه) |\w+يون$|.* people$")
_RELATIVE_LOCATION = re.compile(rf"(?:{_RELATIVE_LOCATIONS}) ")
_DESCRIPTION = re.compile(
    rf"(?:ال)?(?:{OCCUPATIONS})ه? |(?:نوع|مجموعه|عدد|نخبه|واحده?) من |(?:عده|متعدده?|متزوجه?|مختلفه?|القرن)(?: |$)"
    rf"|(?:والده?|زوجه?|شقيقه?|ابنه?) (?:عم|خال|ام|اخ)[يت]?ها?$|(?:{_SETTLEMENT_NOUNS}) (?:صغيره|قريبه|تابعه)"
    r"|(?:دار (?:ال)?نشر|شركه) (?:ال)?\w+يه(?: [a-z]|$)|(?:مدبلج|مترجم)ه? |(?:ولدت?|نشات?|عاشت?|توفيت?|دفنت?)$"
    r"|العديد من |جوايز (?:كثيره|عديده|متعدده)|\d+ (?:كم|كلم)|طريق "
)
_PERSON_DESCRIPTION = re.compile(
    r"(?:ابنه|اخت|شقيقه?|زوجه|ارمله|امراه|جاريه|دوقه?|ايرل|مجموعه|المتوفي|الحايزه?|الحاصله?)(?: |$)"
    r"|سيده من |ام ولد$|بنت$|نفسها?$|طاقم |بالاشتراك"
    r"|.*(?<!\S)(?:زوجات|زوجتان|مولفون|مولفين|متعددون|(?:ال)?منصب)(?!\S)"
)
_PHRASE = re.compile(
    r"(?:في|على|من|بين|لا) |.*(?<!\S)(?:[أا]صل[هـ]?|[أا]صول|ال[أا]صل|التابعة?|الواقعة|منسوب|[يت]ُ?نسب|ومترجم)(?!\S)"
)
"""The words of a phrase that is no proper name. It matches unfolded text, in which على differs from علي."""
_DIRECTION = re.compile("(?:شمال|جنوب|شرق|غرب)ي? ")
_CLAUSE_WORD = compile_word_pattern("الذي|التي|المعروفه?|الملقبه?|الشهيره?|حيث|كان|كانت|هو|هي|لم|ليس|ليست|ثم|عملت? في")
_PERSON_CONJUNCTION = re.compile(
    rf" (?:and|&|مع) | و(?:محمد|محمود|احمد|علي|عمر|حسن|حسين|عبد"
    rf"|ابو|ابن|ابراهيم|يوسف|خالد|جون|اخ|زوج|(?:ال)?(?:{OCCUPATIONS}) )"
    r"|\S \S+ و\S+ (?!بن )\S"
)


class ListItem(Struct, frozen=True):
    written: str
    text: str = ""
    title: str | None = None
    start: str | None = None
    end: str | None = None
    reason: str | None = None
    """The reason code, if the item is refused."""


def is_entity_link(spec: PropertySpec, link: Link) -> bool:
    """Whether `link` names an entity, unlike a link to a common noun or a date: [[مدينة]], [[غير معروف]], [[1990]]."""
    title, text = _fold_cached(strip_title_suffix(link.title)), _fold_cached(link.text)
    if _DATE_TITLE.fullmatch(title) or UNKNOWN.match(title) or UNKNOWN.match(text):
        return False
    if (day := _DAY_PREFIX.match(link.title)) and is_month_name(fold_text(link.title[day.end() :])):
        return False
    if spec.id in _COMMON_NOUN_PROPERTIES:
        return True
    if spec.to == ("country",) and (is_nisba(title) or _PEOPLE_TITLE.match(title)):
        # [[مصريون|مصري]] leads to a people, and not to the country that it shows.
        return bool(find_country_name(link.title))
    if _COMMON_NOUN.fullmatch(title) or re.fullmatch(_SETTLEMENT_NOUNS, text):
        return False
    # In [[ملك المغرب|الملك]] [[محمد الخامس]], the first link is the title of the second.
    return not re.fullmatch(rf"ال(?:{_HONORIFICS})ه?", text) or text == title


def is_region_name(name: str) -> bool:
    """Whether `name` is that of a country or an administrative division."""
    return bool(find_country_name(name) or re.match(f"(?:{DIVISION_NOUNS}) ", _fold_cached(name)))


def has_conjunction_prefix(link: Link) -> bool:
    """Whether the text of `link` starts with the conjunction و."""
    prefix = "وو" if link.title.startswith("و") else "و"
    return link.text.startswith(prefix) and _fold_cached(link.text).split()[0] not in _fold_cached(link.title)


def find_markup_reason(written: str) -> str | None:
    """Return the reason code for an item that has unparsed markup, or that stands for omitted items."""
    if "{{" in written:
        return "unknown_template"
    if _MARKUP.search(written):
        return "not_a_name"
    return "incomplete_list" if "..." in written or "…" in written or _MORE_ITEMS.match(_fold_cached(written)) else None


def parse_item(spec: PropertySpec, written: str, masked: str, links: list[Link], notes: list[str]) -> ListItem:
    """Parse the item `written`. `masked` is the item without its `notes`, and with `LINK_MASK` for its `links`."""
    if reason := find_markup_reason(written):
        return ListItem(written, reason=reason)
    if spec.answer_type == "person":
        masked = EPITHET.sub("", masked)
        if spelling := _LATIN_SPELLING.search(masked):
            masked, notes = masked[: spelling.start()], [*notes, spelling[0].strip()]
    elif spec.id in (_AWARD, _EDUCATED_AT):
        masked = _TRAILING_YEAR.sub("", masked)
    notes = [note for note in notes if not is_property_note(spec, note)]
    segments = [" ".join(part.split()).strip(_PUNCTUATION) for part in _MASKED_LINK.split(masked)]
    if links and parse_term(segments[-1]):
        notes, segments[-1] = [*notes, segments[-1]], ""
    terms_by_note = {note: parse_term(note) for note in notes}
    terms = list(filter(None, terms_by_note.values()))
    start, end = terms[0] if terms else (None, None)
    if not end and FORMER.search(_fold_cached(" ".join((*notes, *segments)))):
        return ListItem(written, reason="former")
    if len(terms) > 1 and not spec.is_cumulative():
        return ListItem(written, reason="unclear_dates")
    if reason := check_notes(spec, [note for note in notes if not terms_by_note[note]]):
        return ListItem(written, reason=reason)
    text, title, reason = _read_name(spec, written, segments, links, notes)
    if reason := reason or ("wrong_class" if has_wrong_name(spec, title or text) else None):
        return ListItem(written, reason=reason)
    # A link to a section leads to the page of another subject.
    return ListItem(written, text, title if title and "#" not in title else None, start, end)


def _read_name(
    spec: PropertySpec, written: str, segments: list[str], links: list[Link], notes: list[str]
) -> tuple[str, str | None, str | None]:
    """Return the text, the linked title and the reason code of an item whose `segments` lie around its `links`."""
    if not links:
        text = strip_descriptor(spec, _strip_conjunction(spec, segments[0]), notes)
        text = _HONORIFIC_PREFIX.sub("", text, count=1)
        return text, None, _check_bare_name(spec, text)
    reason = "qualified" if len(links) > 1 else _check_linked_name(spec, links[0], *map(_fold_cached, segments[:2]))
    is_list_link = links[0].title.startswith("قائمة ")
    if spec.id in _COMMON_NOUN_PROPERTIES and (reason == "qualified" or is_list_link):
        # In أستاذ [[الفيزياء]] the value is the whole phrase, and not the target of the link.
        text = " ".join(PARENTHETICAL.sub(" ", written).split()).strip(_PUNCTUATION)
        text = text[1:] if not segments[0] and has_conjunction_prefix(links[0]) else _strip_conjunction(spec, text)
        return text, None, _check_bare_name(spec, text)
    return _get_link_name(links[0]), links[0].title, reason


def _strip_conjunction(spec: PropertySpec, text: str) -> str:
    """Remove the conjunction و from the start of `text`, where it cannot be the first letter of the value."""
    if spec.id in _PROFESSION_PROPERTIES:
        return re.sub("^و(?!زير|زار|كيل|اعظ|الي|راق|لي )", "", text)
    if spec.answer_type == "person" and text.startswith("و") and GIVEN_NAME.match(f"{text[1:]} "):
        return text[1:]
    return re.sub("^و(?=ال(?!ت)|[أإآ])", "", text)


def _get_link_name(link: Link) -> str:
    if not has_conjunction_prefix(link):
        return link.text
    is_recognizable = link.text.startswith("وال") or link.text[1:] in link.title
    return link.text[1:].lstrip() if is_recognizable else strip_title_suffix(link.title)


def _check_linked_name(spec: PropertySpec, link: Link, prefix: str, suffix: str = "") -> str | None:
    """Return the reason code for `link` with the folded words before and after it, or None if they name its target."""
    if is_disambiguation_title(link.title):
        return "disambiguation_link"
    text, title = remove_literal_words(spec, _fold_cached(link.text)), _fold_cached(link.title)
    for pattern in (DOUBT, _RELATIVE_LOCATION, *([_PERSON_CONJUNCTION] if spec.answer_type == "person" else [])):
        if (match := pattern.search(text)) and match[0] not in title and not pattern.search(title):
            return "qualified"
    if not (prefix or suffix):
        return None
    if spec.to == ("country",):
        # A flag template gives a link, beside which the country or its nisba is often written out.
        prefix, suffix = (
            "" if words == "الجنسيه" or names_country(words, title) else words for words in (prefix, suffix)
        )
    harmless_suffix = _PLACE_SUFFIX if spec.answer_type == "location" else _PERSON_SUFFIX
    if (any(map(str.isalnum, suffix)) and not harmless_suffix.fullmatch(suffix)) or re.search("[?؟]", prefix + suffix):
        return "qualified"
    prefix = re.sub(r"^\W*(?:و ?(?!لاي)|and$)?(?:في(?: |$)|ب(?=مدينه|قريه|بلده))?", "", prefix)
    if not prefix or _PROPERTY_PREFIXES.get(spec.id, _PERSON_PREFIX).fullmatch(prefix):
        return None
    noun = prefix.removeprefix("ال")
    if re.fullmatch(f"{_SETTLEMENT_NOUNS}|{_FEATURE_NOUNS}|{DIVISION_NOUNS}", noun) and noun in title:
        return None
    # نهر [[الأردن]] and محافظة [[حلب]] are not the targets of their links.
    if re.fullmatch(_SETTLEMENT_NOUNS, noun):
        return "qualified" if find_country_name(link.title) else None
    return None if re.fullmatch(_FEATURE_NOUNS, noun) and not is_known_place(title) else "qualified"


def _check_bare_name(spec: PropertySpec, text: str) -> str | None:
    """Return the reason code for a `text` with no link, or None if it has the form of one name."""
    folded = _fold_cached(text)
    if UNKNOWN.match(folded) or _NO_VALUE.fullmatch(folded):
        return "unknown"
    if (
        count_name_words(folded) > MAX_NAME_WORDS
        or re.search(r'[:()?؟"]| أو |\d{4}', text)
        or not any(map(str.isalpha, text))
    ):
        return "not_a_name"
    if DOUBT.search(remove_literal_words(spec, folded)) or _RELATIVE_LOCATION.match(folded):
        return "qualified"
    is_description = _COMMON_NOUN.fullmatch(folded) or _DESCRIPTION.match(folded)
    if ERA.fullmatch(folded) or (is_description and spec.id not in _COMMON_NOUN_PROPERTIES):
        return "not_a_name"
    if spec.id == _AWARD and NOMINATION.match(folded):
        return "qualified"
    if spec.to == ("country",) and _DIRECTION.match(folded) and not (find_country_name(text) or is_nisba(folded)):
        return "qualified"
    if spec.answer_type == "person":
        if OTHER_CREDIT.match(folded) or _CHILD_COUNT.search(folded):
            return "qualified"
        if _PERSON_CONJUNCTION.search(folded) or _PERSON_DESCRIPTION.match(folded):
            return "not_a_name"
    # The title of a work may be any phrase.
    is_phrase = (spec.to or spec.answer_type != "other") and _PHRASE.match(text)
    return "not_a_name" if is_phrase or _CLAUSE_WORD.search(folded) else None
