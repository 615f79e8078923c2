"""Guarantees 1 and 7: surface checks of a single question or answer."""

import re
from collections.abc import Iterator

from acqad.arabic.grammar import attach_clitic
from acqad.arabic.normalize import fold_text, strip_diacritics, to_ascii_digits
from acqad.arabic.units import scan_unit
from acqad.validation.result import Finding

_ARABIC = re.compile("[ء-ي]")
_MARKUP = re.compile(
    r"(?P<markup>[\[\]{}|]+|''+|</?[A-Za-z!][^<>]*>|&#?\w+;)"
    r"|(?P<direction_mark>[\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff])"
    r"|(?P<disambiguation_suffix>\([^()]*\))"
)
_MARKUP_PREFILTER = re.compile(r"[\[\]{}|'<&(\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_NUMBER = r"\d[\d,.]*"
_RANGE = re.compile(
    rf"^(?:(?:من|بين) )?{_NUMBER}(?: [^\s\d]+)?(?:\s*[–—~]\s*|\s+-\s*| إلى | حتى )\d"
    rf"|^{_NUMBER}-\s*{_NUMBER}(?: \D+)?$|^بين {_NUMBER}.* و ?\d"
)
_BRACKETED_UNIT = re.compile(rf"({_NUMBER}) ?\(([^()]+)\)")
_AGE = re.compile(r"العمر:? \d|\(\d+ (?:سنة|عاما?)\)")

_SEPARATE_MARKS = "،«»:"
# A noun phrase cannot extend backwards past these words.
_PHRASE_BOUNDARIES = frozenset(
    ("،", "في", "من", "إلى", "على", "عن", "مع", "أم", "ما", "هي", "هو", "هل", "فيها", "فيه", "تبلغ")
)
_MASCULINE_NOUNS = """
عدد اسم تاريخ طول ارتفاع وزن رمز عمق معدل متوسط رئيس مكان مقر بلد شخص نهر جبل فيلم كتاب حيوان ناد نادي كوكب مبنى لاعب
رياضي مؤلف مخرج والد
"""
_MASCULINE = frozenset(_MASCULINE_NOUNS.split())
_MASCULINE_IN_TA = frozenset(("خليفة", "رحالة", "علامة", "داعية"))
_BEFORE_MASCULINE = frozenset((("ما", "هو"), ("من", "هو"), ("كم", "يبلغ")))
_BEFORE_FEMININE = frozenset((("ما", "هي"), ("من", "هي"), ("كم", "تبلغ")))
_WRONG_PRONOUN = {"الذي": ("فيها", "إليها", "منها", "بها"), "التي": ("فيه", "إليه", "منه", "به")}
_NOMINATIVE_DUALS = frozenset(("الدولتان", "المدينتان", "الشخصان", "الحيوانان", "النهران"))
_SINGULARS = frozenset(("سنة", "دولة", "يوم", "يوما", "عام", "عاما", "شهر", "شهرا", "مدينة", "لغة"))
_PLURALS = frozenset(("سنوات", "دول", "أيام", "أعوام", "أشهر", "مدن", "لغات"))
_TRIGGER_WORDS = frozenset(
    ("هو", "هي", "يبلغ", "تبلغ", "ل", "ب", *_WRONG_PRONOUN, *_NOMINATIVE_DUALS, *_SINGULARS, *_PLURALS)
)
_LAM_AND_ARTICLE = re.compile(r"لال(?<![^\sوف«]لال)(?<!\w[وف]لال)\w\w+ ?")


def is_arabic(text: str) -> bool:
    return _ARABIC.search(text) is not None


def check_answer(answer: str) -> Iterator[Finding]:
    normalized = to_ascii_digits(answer)
    if _RANGE.search(normalized):
        yield "range_answer", answer
    if _AGE.search(normalized):
        yield "age_answer", answer
    yield from _check_markup(_remove_bracketed_unit(normalized))
    if normalized[:1].isdigit():
        yield from _check_grammar(answer, [])


def _remove_bracketed_unit(answer: str) -> str:
    """Return the number of a quantity that a page writes as 40.7 (كم²), and any other `answer` unchanged."""
    match = _BRACKETED_UNIT.fullmatch(answer)
    unit = match and scan_unit(folded := fold_text(match[2]))
    return match[1] if match and unit and unit[1] == len(folded) else answer


def check_text(text: str, names: list[str]) -> list[Finding]:
    """Check the question `text`. The entity `names` in it are exempt from the grammar checks."""
    return _check_markup(text) + _check_grammar(text, names)


def _check_markup(text: str) -> list[Finding]:
    if not _MARKUP_PREFILTER.search(text):
        return []
    return [(str(match.lastgroup), f"{match[0]!r} in {text}") for match in _MARKUP.finditer(text)]


def _split_words(text: str) -> list[str]:
    """Return the words of `text` without final full stops and question marks, and each of _SEPARATE_MARKS."""
    for mark in _SEPARATE_MARKS:
        if mark in text:
            text = text.replace(mark, f" {mark} ")
    words = text.replace("؟", " ").split()
    return [stripped for word in words if (stripped := word.rstrip("."))] if "." in text else words


def _check_grammar(text: str, names: list[str]) -> list[Finding]:
    normalized = strip_diacritics(text)
    findings = list(_check_lam(text, normalized, names)) if "لال" in normalized else []
    words = _split_words(normalized)
    for index, word in enumerate(words):
        if (
            word in _TRIGGER_WORDS
            and (fault := _find_fault(words, index))
            and not _is_part_of_name(words, index, names)
        ):
            findings.append((fault, f"{' '.join(words[max(index - 1, 0) : index + 2])} in {text}"))
    return findings


def _check_lam(text: str, normalized: str, names: list[str]) -> Iterator[Finding]:
    for word in _LAM_AND_ARTICLE.findall(normalized):
        if attach_clitic("ل", word[1:]) != word and not any(word.strip() in name for name in names):
            yield "bad_clitic", f"{word.strip()} in {text}"


def _is_part_of_name(words: list[str], index: int, names: list[str]) -> bool:
    """Whether a word is part of a name, or follows a number that is, as in ألعاب 2010 يوم افتتاحها."""
    name_words = _split_words(strip_diacritics(" ".join(names)))
    return words[index] in name_words or (words[index - 1].isdecimal() and words[index - 1] in name_words)


def _find_fault(words: list[str], index: int) -> str | None:
    word = words[index]
    if word in _WRONG_PRONOUN:
        return "agreement" if _has_relative_disagreement(words, index) else None
    previous_word = words[index - 1] if index else ""
    next_word = words[index + 1] if index + 1 < len(words) else ""
    if word in ("ل", "ب"):
        return "bad_clitic" if is_arabic(next_word[:1]) else None
    if word in _NOMINATIVE_DUALS:
        disagrees = previous_word in ("أي", "من", "بين")
    elif word in _SINGULARS or word in _PLURALS:
        disagrees = not next_word[:1].isdigit() and _has_count_disagreement(previous_word, plural=word in _PLURALS)
    else:
        pair = (previous_word, word)
        disagrees = (pair in _BEFORE_MASCULINE and _is_feminine(next_word)) or (
            pair in _BEFORE_FEMININE and _is_masculine(next_word)
        )
    return "agreement" if disagrees else None


def _is_feminine(noun: str) -> bool:
    return noun.endswith("ة") and noun.removeprefix("ال") not in _MASCULINE_IN_TA


def _is_masculine(noun: str) -> bool:
    return noun.removeprefix("ال") in _MASCULINE


def _has_relative_disagreement(words: list[str], index: int) -> bool:
    """Whether `words[index]` disagrees with its resumptive pronoun, or with every candidate antecedent."""
    if index + 2 < len(words) and words[index + 2] in _WRONG_PRONOUN[words[index]]:
        return True
    has_other_gender, start = _is_feminine if words[index] == "الذي" else _is_masculine, index
    while start and words[start - 1] not in _PHRASE_BOUNDARIES:
        start -= 1
        if not has_other_gender(words[start]):
            return False
    return start < index


def _has_count_disagreement(number: str, *, plural: bool) -> bool:
    digits = number.replace(",", "")
    if not digits.isdecimal():
        return False
    return plural != (3 <= int(digits[-2:]) <= 10)
