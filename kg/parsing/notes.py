"""Parsing the notes beside a name: its term, and the remarks that leave the fact true or cast doubt on it."""

import re

from acqad.arabic.normalize import fold_text
from acqad.kg.model import PropertySpec
from acqad.kg.parsing.free_text import DEGREES, DIVISION_NOUNS
from acqad.kg.parsing.names import has_arabic
from acqad.kg.parsing.values import read_plain_value
from acqad.kg.parsing.values.qualifiers import DOUBT
from acqad.kg.parsing.wikitext.locale_names import find_country_name, is_known_place

# The patterns match folded text.
FORMER = re.compile(
    r"سابق|قديما|تاريخيا|طلاق|طلق[هتا]|طليق|انفص|ارمل|ترمل|ملغ[يا]|†"
    r"|former|divorc|\bdiv\b|separat|\bex\b"
)
BLESSING = re.compile(r"(?:رضي|رحمها?|صلي) الله(?: عنها?| عليه وسلم)?|عليها? السلام")
NOMINATION = re.compile(r"و?(?:ترشيح|ترشح|رشح|مرشح|(?:ال)?قايمه (?:ال)?(?:طويله|قصيره)|nominat|shortlist|longlist)")

_LITERAL_WORDS = {
    **dict.fromkeys(("P136", "P921", "P800", "P155", "P156"), re.compile("(?:ال)?روايه|غير")),
    **dict.fromkeys(("P123", "translationPublisher", "writer"), re.compile("(?:ال)?روايه")),
    "P1038": re.compile("بالتبني"),
    "nationalTeam": re.compile("(?:ال)?منتخب"),
}
"""By property, the words that elsewhere cast doubt on a name: a رواية is a novel, and not one account of several."""
_LANGUAGE = r"(?:اللغه )?ال\w+يه"
_LIFE_DATES = r"(?:[تو]\.?:? |توفي |المتوفي |ولدت? |مواليد )?(?:سنه |عام )?\d{3,4}[\d مه./–-]*"
_DIALECT = r"(?:ب?ال)?(?:(?:لهجه|عاميه)(?: \w+)?|فصحي)"
_BRANCH = re.compile("(?!.*(?:سابق|حتي|قبل|ثم |الي |ارتد|ترك[ته]|تخلي|طفول|نشا))[ء-ي]+(?: [ء-ي]+){0,3}")
_PROPERTY_NOTES = {
    **dict.fromkeys(("P50", "P22", "P25", "P40", "P3373"), re.compile(_LIFE_DATES)),
    "P655": re.compile(rf"{_LIFE_DATES}|(?:(?:الي|عن|من) )?{_LANGUAGE}"),
    **dict.fromkeys(("P407", "P364"), re.compile(rf"و?(?:مترجم|ترجم|مدبلج)[هت]? الي {_LANGUAGE}|{_DIALECT}")),
    "P123": re.compile("(?:ال)?طبعه (?:ال)?(?:اولي|اصليه)"),
    **dict.fromkeys(("P136", "P140"), _BRANCH),
    "P166": re.compile(r"مرتين|مرتان|\w+ مرات"),
    "P1038": re.compile("(?!.*سابق)[ء-ي ]+"),
    "P161": re.compile("(?:ب|في )دور [ء-ي ]+|ضيفه? شرف|(?:اداء )?صوتي?"),
    "writer": re.compile("(?:و? ?(?:ال)?(?:قصه|سيناريو|حوار|تاليف|روايه)[ ،]*){1,4}"),
    "P54": re.compile("اعاره|معار|loan"),
    "P27": re.compile("بالتجنس|بالتجنيس|بالولاده"),
    "P106": re.compile("معتزله?|متقاعده?"),
}
"""By property, further notes that leave the fact true: life dates, a branch of a genre, a kinship, a role, a loan."""
_HARMLESS_NOTE = re.compile(
    r"و?(?:ال)?(?:لغه )?(?:ال)?(?:رسمي|وطني|رييسي|اصلي?|اساسي|حالي)[اه]?|الان"
    rf"|بال\w+(?: \w+)? ?:.*|بال\w+يه|[\d.,]+ ?%|\w|(?:\w\.){{1,2}}\w?|{BLESSING.pattern}"
)
_DEGREE_NOTE = re.compile(
    rf"(?:ال)?(?:شهاده|تخصص) ?:.*|و?(?:ال)?(?:{DEGREES})(?: .*)?|(?:تخرج\w* )?(?:عام |سنه )?[\d –-]+"
)
_PRESENT_NAME_AFFIX = re.compile(r"^(?:حاليا|الان|اليوم):? | (?:حاليا|الان|اليوم|الحاليه?)$")
_AUTHORITY_NOTE = re.compile(r"[^،,\d]+[،,] ?\d{4}")

_WEDDING = r"[زم]\. ?|m\. ?|تزوج[اته]{0,3} "
_SPAN = re.compile(
    rf"(?:من |منذ |{_WEDDING})?(.+?)"
    r"(?: ?[–—−] ?| - |(?<=\d{4})-(?!\d\d?-)| ?-$| الي | حتي |[؛;،] (?:ط\. ?|div\. ?|طلاق |انفصلا )(?=\d))(.*)"
)
_ONE_SIDED_TERM = re.compile(rf"(?:(منذ |من |{_WEDDING})|حتي |[-–—] ?)(.+)")
_UNTIL_NOW = re.compile(r"(?:حتي |الي )?(?:الان|اليوم|حاليا|الحاضر|الوقت الحاضر|مستمر|present)?")


def remove_literal_words(spec: PropertySpec, folded: str) -> str:
    """Remove from `folded` the words that cast doubt on other values, but not on those of `spec`."""
    return pattern.sub("", folded) if (pattern := _LITERAL_WORDS.get(spec.id)) else folded


def is_property_note(spec: PropertySpec, note: str) -> bool:
    """Whether `note` is of a kind that is harmless beside a value of `spec`, though not beside others."""
    pattern, folded = _PROPERTY_NOTES.get(spec.id), fold_text(note)
    return bool(pattern and pattern.fullmatch(folded) and not DOUBT.search(remove_literal_words(spec, folded)))


def is_remark(text: str) -> bool:
    """Whether `text` is only a remark on the item before it, with no brackets: مطلقة, على الأرجح, or ترشيح."""
    folded = fold_text(text)
    word = re.sub("^(?:علي|في|ثم) ", "", folded).partition(" ")[0]
    return bool(FORMER.search(word) or DOUBT.search(word) or (NOMINATION.match(folded) and "جايزه" not in folded))


def check_notes(spec: PropertySpec, notes: list[str]) -> str | None:
    """Return the reason code for the first of the bracketed `notes` that is not known to be harmless."""
    for note in notes:
        folded = fold_text(note)
        if DOUBT.search(folded) or NOMINATION.match(folded):
            return "qualified"
        if not _is_harmless_note(spec, note) and not all(_is_harmless_note(spec, p) for p in re.split("[،,؛;/]", note)):
            return "unclear_dates" if re.search(r"\d{4}", folded) else "qualified"
    return None


def _is_harmless_note(spec: PropertySpec, note: str) -> bool:
    folded = fold_text(note)
    if not folded or _HARMLESS_NOTE.fullmatch(folded):
        return True
    if folded.removeprefix("ال").removesuffix("ه") == fold_text(spec.label).removeprefix("ال"):
        return True
    if spec.is_cumulative() and _DEGREE_NOTE.fullmatch(folded):
        return True
    if spec.kind == "text" and _AUTHORITY_NOTE.fullmatch(folded):
        return True
    if not has_arabic(note):
        # A code, a symbol or a proper name. An English remark starts with a lower-case letter.
        return not re.search(r"\d|^\W*[a-z]", note)
    return spec.answer_type in ("location", "organization") and _is_place_note(spec, folded)


def _is_place_note(spec: PropertySpec, folded: str) -> bool:
    """Whether `folded` says where a value of `spec` lies, or what it is called today."""
    unaffixed = _PRESENT_NAME_AFFIX.sub("", folded)
    place = unaffixed.removeprefix("في ")
    if unaffixed == folded:
        return is_known_place(place) or bool(re.match(rf"(?:{DIVISION_NOUNS}) \w", place))
    # A birthplace may have been renamed, but a head office with another town today has moved.
    return (spec.lasting and spec.answer_type == "location") or bool(find_country_name(place))


def parse_term(note: str) -> tuple[str | None, str | None] | None:
    """Parse the start and end in `note`: 1999–2019, منذ 2019, 2019–الآن, حتى 1991, or ز. 1990؛ ط. 1995."""
    if not 1 < len(note) <= 100 or not re.search(r"\d\d", note):
        return None
    note = fold_text(note)
    if (one_sided := _ONE_SIDED_TERM.fullmatch(note)) and (date := read_plain_value("date", one_sided[2]).value):
        return (date, None) if one_sided[1] else (None, date)
    if not (span := _SPAN.fullmatch(note)):
        return None
    first, last = span[1], span[2].strip()
    if re.search(r"ق ?\.? ?م\.?$", last) and first[-1].isdigit():
        first += " ق.م"
    elif re.fullmatch(r"\d{4}", first) and re.fullmatch(r"\d\d", last):
        last = str(int(first[:2]) + (last < first[2:])) + last
    start, end = read_plain_value("date", first).value, read_plain_value("date", last).value
    return (start, end) if start and (end or _UNTIL_NOW.fullmatch(last)) else None
