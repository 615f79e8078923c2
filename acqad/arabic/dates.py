"""Parsing and formatting Gregorian dates. Canonical dates keep their precision: 1962-07-05, 1957-03, 0969, -0356."""

import re
from calendar import isleap
from functools import cache

lazy from babel.dates import get_month_names

from acqad.arabic.normalize import fold_text

_LOCALES = ("ar", "ar_SY", "ar_DZ", "ar_MA", "ar_MR", "en")
_MONTH_NAMES = "يناير فبراير مارس أبريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر".split()  # noqa: SIM905
"""Formatting needs only these, and loading Babel's locale data would delay each worker of `generate`."""
_MONTH_VARIANTS = {
    2: "فيفريي|فبرائر", 4: "نيسان|افريل", 5: "مايس", 6: "يونيه|جون", 7: "يوليه|جويليه|جويليا", 8: "اوغسطس|اغسطس|اوغست",
    9: "سيبتمبر|sept", 10: "اوكتوبر|تشرين 1|تشرين اول", 11: "تشرين 2|تشرين ثاني", 12: "دسمبر|كانون 1|كانون اول",
    1: "كانون 2|كانون ثاني",
}  # fmt: skip
_HIJRI_MONTH = "محرم|صفر|ربيع|جمادي|رجب|شعبان|رمضان|شوال|ذ[وي] ال(?:قعده|حجه)"
_HIJRI_ERA = r"(?:ق ?\.? ?)?(?:ه|(?:بال)?هجري[اه]?|للهجره|بعد الهجره|a\.?h)(?![ء-يa-z])\.?|قبل الهجره"
_HIJRI_DATE = re.compile(
    rf"(?:\d\d? (?:من )?)?(?:{_HIJRI_MONTH})[^\d/]{{0,18}}\d{{1,4}}(?: ?(?:{_HIJRI_ERA}))?"
    rf"|(?:\d\d?[/-]\d\d?[/-])?\d{{1,4}} ?(?:{_HIJRI_ERA})|\d{{3,4}}/\d\d?/\d\d? ?(?:{_HIJRI_ERA})"
)
_BCE = re.compile(r"(?<![ء-يa-z])(?:ق ?\.? ?م|قبل الميلاد|b\.?c\.?(?:e\.?)?)\.?$")
_FILLER = re.compile(
    r"(?<![ء-يa-z])(?:في|من|يوم|شهر|سنه|لسنه|عام|العام|لعام|الموافق|منذ"
    r"|بعد الميلاد|ب\. ?م|م|ميلادي[اه]?|للميلاد|ad|ce|of"
    r"|السبت|الاحد|الاثنين|الثلاثاء|الاربعاء|الخميس|الجمعه|(?<=\d)(?:st|nd|rd|th))(?![ء-يa-z])|[،,]"
)
_NAMED_MONTH_DATE = re.compile(r"(?:(\d\d?)[ /-]*)?<(\d+)>(?:[ /-]*<\2>)?[ /-]*(?:(\d\d?) )?(\d{1,4})")
_NUMERIC_DATE = re.compile(r"(\d{1,4}) ?([-/.\\]) ?(\d\d?)(?: ?\2 ?(\d{1,4}))?|(\d\d?)/(\d{4})")
_CANONICAL_DATE = re.compile(r"(-?\d+)(?:-(\d\d))?(?:-(\d\d))?")
_DAYS_IN_MONTH = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_MAX_YEAR = 2200
_ORDINALS = {
    name: number
    for number, names in enumerate(
        ["اول|فاتح|حادي", "ثاني", "ثالث", "رابع", "خامس", "سادس", "سابع", "ثامن", "تاسع", "عاشر"], 1
    )
    for name in names.split("|")
} | {"عشرين": 20, "عشرون": 20, "ثلاثين": 30, "ثلاثون": 30}
_DAY_IN_WORDS = re.compile(
    rf"^(?:في )?(?:غره|ال({'|'.join(_ORDINALS)})(?: (عشر)| و ?ال(عشر..|ثلاث..))?)(?= (?:من )?[ء-ي])"
)


class DateError(ValueError):
    """The text is not a date. The message is the reason code."""


@cache
def _load_month_names() -> tuple[dict[str, int], re.Pattern[str]]:
    names = {
        fold_text(name): number
        for locale in _LOCALES
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=locale).items()
    } | {fold_text(name): number for number, names in _MONTH_VARIANTS.items() for name in names.split("|")}
    alternatives = "|".join(name + r"(?!\d)" * name[-1].isdigit() for name in sorted(names, key=len, reverse=True))
    return names, re.compile(f"(?<![ء-يa-z])(?:{alternatives})(?![ء-يa-z])")


def is_hijri(text: str) -> bool:
    """Whether a folded text holds a Hijri date."""
    return bool(_HIJRI_DATE.search(text))


def is_month_name(text: str) -> bool:
    """Whether folded `text` is the name of a Gregorian month."""
    return text in _load_month_names()[0]


def read_date(text: str) -> tuple[str, ...]:
    """Parse folded `text` as one date, ignoring a Hijri equivalent. 5/6/1990 has two readings."""
    text, hijri = _HIJRI_DATE.subn(" ", _DAY_IN_WORDS.sub(_parse_ordinal_day, text))
    text, bce = _BCE.subn("", text.strip(" /-–=،," if hijri else " "))
    has_era = bool(bce) or text.endswith(" م")
    numbers, pattern = _load_month_names()
    text = pattern.sub(lambda month: f" <{numbers[month[0]]}> ", text)
    text = " ".join(_FILLER.sub(" ", text).split()).strip(" ./-–" if hijri else " .")
    if hijri and not text:
        raise DateError("hijri_only")
    if re.fullmatch(r"[-−]\d{1,4}(?:-\d\d){0,2}", text):
        text, bce = text[1:], 1
    dates = {
        _format_if_valid(-year if bce else year, *month_and_day)
        for year, *month_and_day in _list_candidate_parts(text, has_era or bool(bce))
    } - {""}
    if not dates:
        raise DateError("impossible_date")
    return tuple(sorted(dates))


def _parse_ordinal_day(match: re.Match[str]) -> str:
    return str(_ORDINALS.get(match[1], 1) + (10 if match[2] else _ORDINALS.get(match[3], 0)))


def _list_candidate_parts(text: str, has_era: bool) -> list[tuple[int, ...]]:
    """List each (year, month, day) that `text` may denote. If `has_era`, مارس 12 is a month and a year."""
    if re.fullmatch(r"\d{1,5}" if has_era else r"\d{1,4}", text):
        return [(int(text),)]
    if (named := _NAMED_MONTH_DATE.fullmatch(text)) and not (named[1] and named[3]):
        day, month, year = named[1] or named[3], int(named[2]), int(named[4])
        if day or year > 31 or has_era or len(named[4]) > 2:
            return [(year, month, int(day)) if day else (year, month)]
    if numeric := _NUMERIC_DATE.fullmatch(text):
        first, _, second, third, short_month, short_year = numeric.groups()
        if short_year:
            return [(int(short_year), int(short_month))]
        if len(first) > 2 and third and len(third) <= 2:
            return [(int(first), int(second), int(third))]
        if third and len(third) > 2:
            return [(int(third), int(second), int(first)), (int(third), int(first), int(second))]
        if len(first) == 4 and not third and int(second) <= 12 and int(second) != int(first) % 100 + 1:
            return [(int(first), int(second))]
    raise DateError("not_a_date")


def _format_if_valid(year: int, month: int | None = None, day: int | None = None) -> str:
    """Return the canonical date, or an empty string if the date does not exist."""
    if not 0 != year <= _MAX_YEAR or (month is not None and not 1 <= month <= 12):
        return ""
    if (
        month
        and day is not None
        and not 1 <= day <= _DAYS_IN_MONTH[month - 1] + (month == 2 and year > 0 and isleap(year))
    ):
        return ""
    return "-" * (year < 0) + "-".join([f"{abs(year):04}", *(f"{part:02}" for part in (month, day) if part)])


def parse_date_parts(date: str) -> tuple[int, ...]:
    """The year, then the month and day where the date has them. These sort in time order."""
    if not (match := _CANONICAL_DATE.fullmatch(date)):
        raise ValueError(f"not a canonical date: {date}")
    return tuple(map(int, filter(None, match.groups())))


def get_month_name(month: int) -> str:
    return _MONTH_NAMES[month - 1]


def format_date(date: str) -> str:
    """5 يوليو 1962, مارس 1957, 969 or 356 ق.م."""
    year, *month_and_day = parse_date_parts(date)
    year_text = f"{-year} ق.م" if year < 0 else f"{year} م" if year < 100 else str(year)
    return " ".join([*map(str, month_and_day[1:]), *map(get_month_name, month_and_day[:1]), year_text])
