"""The marked text that the common inline templates show."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

from acqad.arabic.dates import get_month_name
from acqad.arabic.normalize import fold_text, to_ascii_digits
from acqad.arabic.numbers import SUPERSCRIPTS, format_number
from acqad.kg.parsing.markup import format_list_title, format_superscript, mark_link
from acqad.kg.parsing.wikitext.locale_names import find_country_name, load_language_names
from acqad.kg.parsing.wikitext.repair import BREAK, ITEM

type TemplateArguments = dict[str, str]


def _get_positional_arguments(arguments: TemplateArguments) -> list[str]:
    return [value for name, value in arguments.items() if name.isdecimal() and value]


def _expand_to_nothing(_: TemplateArguments) -> str:
    return ""


def _select_argument(*names: str) -> Callable[[TemplateArguments], str]:
    return lambda arguments: next((arguments[name] for name in names if arguments.get(name)), "")


def _expand_list(arguments: TemplateArguments) -> str:
    title = format_list_title(_select_argument("title", "عنوان", "العنوان", "header", "رأس")(arguments))
    return BREAK.join(("", title, *_get_positional_arguments(arguments), "")).replace("\n", BREAK).replace(ITEM, "")


def _expand_number(arguments: TemplateArguments) -> str:
    digits = arguments.get("1", "")
    return f"{int(digits):,}" if re.fullmatch(r"[0-9]{5,30}", digits) else digits


_CALENDAR_PARAMETER = re.compile("(?i)هجر|تقويم|تقريب|حوالي|calendar|hijri|julian|circa|^(?:era|bce?)$")


def _expand_date(arguments: TemplateArguments) -> str | None:
    if any(value and _CALENDAR_PARAMETER.search(name) for name, value in arguments.items()):
        return None
    year, month, day = (
        to_ascii_digits(_select_argument(*names)(arguments))
        for names in (("1", "year", "سنة"), ("2", "month", "شهر"), ("3", "day", "يوم"))
    )
    if not re.fullmatch(r"-?[0-9]{1,4}", year):
        return year or None
    if len(year) <= 2 < len(day):
        return f"{year}/{month}/{day}"
    if month in ("0", "00"):
        month = ""
    elif re.fullmatch(r"0?[1-9]|1[0-2]", month):
        month = get_month_name(int(month))
    elif month.isdecimal():
        return None
    return " ".join(filter(None, (month and day.lstrip("0"), month, year.lstrip("-"), "ق.م" * (year[0] == "-"))))


def _expand_release_dates(arguments: TemplateArguments) -> str | None:
    """{{film date}} takes a year, a month, a day and a place for each release."""
    if not arguments.get("5"):
        return _expand_date(arguments)
    releases = ({str(n): arguments.get(str(offset + n), "") for n in (1, 2, 3)} for offset in range(0, 20, 4))
    dates = [_expand_date(release) for release in releases if release["1"]]
    return BREAK.join(filter(None, dates)) if all(dates) else None


_SYMBOLS = {
    "km2": "كم²", "m2": "م²", "ha": "هكتار", "sqmi": "ميل مربع", "mi2": "ميل مربع", "sqft": "قدم مربع", "acre": "أكر",
    "km": "كم", "m": "م", "cm": "سم", "mm": "مم", "mi": "ميل", "ft": "قدم", "in": "بوصة", "kg": "كغ", "g": "غ",
    "t": "طن", "lb": "رطل", "km/h": "كم/س", "mph": "ميل/س", "m/s": "م/ث", "C": "°م", "F": "°ف", "to": "إلى",
    "and": "و", "or": "أو",
}  # fmt: skip
_MACHINE_NUMBER = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,12})?")


def _expand_conversion(arguments: TemplateArguments) -> str | None:
    """The quantity as it was given: 120|km2|sqmi, 10|to|20|m, or 6|ft|5|in|m."""
    parts = _get_positional_arguments(arguments)
    words: list[str] = []
    for number, unit in zip(parts[::2], parts[1::2], strict=False):
        if not re.match(r"[-−]?\.?\d", number):
            break
        words += [
            format_number(Decimal(number)) if _MACHINE_NUMBER.fullmatch(number) else number,
            _SYMBOLS.get(unit, unit),
        ]
    return " ".join(words) or None


def _expand_named_units(arguments: TemplateArguments) -> str | None:
    """{{height|m=1.83}}"""
    units = (name for name in arguments if name in _SYMBOLS or name in _SYMBOLS.values())
    return " ".join(f"{arguments[unit]} {_SYMBOLS.get(unit, unit)}" for unit in units if arguments[unit]) or None


def _expand_measurement(arguments: TemplateArguments) -> str:
    power = f"×10{arguments['e'].translate(SUPERSCRIPTS)}" if arguments.get("e") else ""
    prefix, unit, suffix = (_select_argument(*names)(arguments) for names in (("p",), ("u", "ul"), ("s",)))
    denominator = _select_argument("up", "upl")(arguments)
    return f"{prefix}{arguments.get('1', '')}{power} {unit}{denominator and '/'}{denominator}{suffix}"


def _expand_flag(arguments: TemplateArguments) -> str | None:
    if not (name := arguments.get("1")) or "\x01" in name:
        return name
    name = find_country_name(name) or name
    return " " + mark_link(name, _select_argument("name", "اسم")(arguments) or name)


def _expand_interlanguage_link(arguments: TemplateArguments) -> str | None:
    title = _select_argument("عر", "1")(arguments)
    return mark_link(title, _select_argument("نص", "lt")(arguments) or title) if title else None


def _expand_marriage(arguments: TemplateArguments) -> str:
    name, start, end = (arguments.get(number, "") for number in "123")
    if not end and any(
        value not in ("", "small", "smaller") for key, value in arguments.items() if not key.isdecimal()
    ):
        return f"{name} (سابقًا)"
    return f"{name} ({start}–{end})" if start or end else name


def _create_gloss_handler(language: str) -> Callable[[TemplateArguments], str]:
    return lambda arguments: f"(بال{language.removeprefix('ال')}: {arguments.get('1', '')})"


def _expand_language_gloss(arguments: TemplateArguments) -> str | None:
    """{{اللغة|en|text}}"""
    language = load_language_names().get(f"lang-{arguments.get('1', '').lower()}")
    return _create_gloss_handler(language)({"1": arguments["2"]}) if language and arguments.get("2") else None


def _create_constant_handler(text: str) -> Callable[[TemplateArguments], str]:
    return lambda _: text


_HANDLERS: dict[str, Callable[[TemplateArguments], str | None]] = {
    "رمز علم|flagicon|flag icon|flagdeco|drapeau|أيقونة علم|إ ع|صورة علم|علم دولة|علم فقط|زيادة|نقصان|نقص|ثبات|ثابت|"
    "تزايد|تناقص|ربح|خسارة|nochange|علم ديكو|أنجر|deadlink|مصدر مكسور|nowrap begin|nowrap end|div col|div col end|"
    "بداية أعمدة متعددة|نهاية أعمدة متعددة|رضي|رضي الله عنه|رضي الله عنها|عليه السلام|عليها السلام|"
    "انخفاض|increase|decrease|steady|gain|loss|profit|بحاجة لمصدر|بحاجة لدقة أكثر|citation needed|cn|fact|حقيقة|"
    "يحتاج مصدر|وصلة مكسورة|dead link|sfn|sfnp|harvnb|efn|refn|rp|r|ref|ref label|ملاحظة|ملا|هامش|#tag:|#وسم:|coord|"
    "إحداثيات|إحداث|استمع|صوت|audio|respell|ر|lrm|rlm|anchor|مرساة|defaultsort:|ترتيب افتراضي:|displaytitle:|"
    "للهامش|ملاحظة مفهرسة|صفحات مرجع|بحاجة لمصدر أفضل|"
    "عرض العنوان:|لون|صندوق لون|color box|نهاية قائمة بسيطة|endplainlist|endflatlist": _expand_to_nothing,
    "بدون لف|لا لف|nowrap|nobr|صغير|صغ|small|smaller|كبير|big|larger|وسط|center|nobold|noitalic|ltr|rtl|يسار إلى يمين|"
    "لالف|nobreak|غير مائل|نص يسار|تلميح الأدوات|large|"
    "اختصار|abbr|tooltip|خط عريض|اختصار مخفي|يونيكود|unicode|lc:|uc:": _select_argument("1"),
    "رمز لغة|رمزلغة|لغ|lang|transl|resize|color|لون النص|sort|خط|script|longitem|native name|الاسم باللغة الأصلية|"
    "لون الخط": _select_argument("3", "2", "1"),
    "قائمة بسيطة|plainlist|plain list|قائمة مخفية|قائمة مطوية|collapsible list|unbulleted list|ubl|ublist|vunblist|"
    "قائمة غير منقطة|قائمة غير مرتبة|قائمة منقطة|bulleted list|قائمة أفقية|hlist|لائحة مسطحة|قائمة مسطحة|flatlist|"
    "flat list|ordered list|قائمة مرتبة": _expand_list,
    "formatnum:|صيغة رقم:|formatnum|nts|commas|عدد|رقم مفصول": _expand_number,
    "تاريخ الميلاد والعمر|تاريخ الميلاد و العمر|تاريخ الميلاد والسن|الميلاد والسن|تاريخ الميلاد|تاريخ الولادة|"
    "تاريخ ميلاد|birth date and age|birth date|birth-date|birthdate|bda|"
    "تاريخ الوفاة والعمر|تاريخ الوفاة و العمر|تاريخ الوفاة والسن|"
    "تاريخ الوفاة|death date and age|death-date and age|death date|dda|تاريخ بداية|تاريخ البداية|تاريخ البدء|"
    "تاريخ بداية وعمر|تاريخ البداية والعمر|تاريخ إطلاق وعمر|start date|start date and age|تاريخ نهاية|end date|"
    "تاريخ ميلاد وعمر|الوفاة والسن|بداية تاريخ وعمر|release date|release date and age|"
    "تاريخ الميلاد وعمر|تاريخ الولادة والعمر|تاريخ وفاة|تاريخ وفاة وعمر|"
    "تاريخ البداية و العمر|تاريخ النهاية|end date and age|dts": _expand_date,
    "تاريخ فيلم|تاريخ صدور فلم|تاريخ صدور فيلم|film date": _expand_release_dates,
    "سنة الميلاد و العمر|سنة الوفاة|سنة وفاة|"
    "سنة الميلاد|سنة الميلاد والعمر|birth year and age|سنة الوفاة والعمر|death year and age": _select_argument("1"),
    "حول|حول مختصر|تحويل وحدة|convert|cvt": _expand_conversion,
    "height|طول|weight|وزن": _expand_named_units,
    # With no unit, it is the arrow of a rising figure.
    "ارتفاع": lambda arguments: _expand_named_units(arguments) if arguments else "",
    "إعارة|loan": _create_constant_handler("(إعارة)"),
    "val": _expand_measurement,
    "زواج|marriage": _expand_marriage,
    "علم|العلم|flag|country|علم الدولة|flagcountry|flagu|علم ودولة": _expand_flag,
    "وصلة إنترويكي|إنترويكي|interlanguage link|interwiki|وإو|ill|ill-wd2": _expand_interlanguage_link,
    "*10^|e|x10^": lambda arguments: f"×10{arguments.get('1', '').translate(SUPERSCRIPTS)}",
    "sup|smallsup|فوق": lambda arguments: format_superscript(arguments.get("1", "")),
    "circa|c.|حوالي": lambda arguments: f"حوالي {arguments.get('1', '')}",
    "-|br|clr|clear|سطر|break|فاصل|·|•|dot|bull|ن|ط|نقطة": _create_constant_handler(BREAK),
    "nbsp|thinsp|مسافة|spaces|space": _create_constant_handler(" "),
    "ndash|snd|spaced ndash|mdash|–|—": _create_constant_handler(" – "),
    "!": _create_constant_handler("|"),
    "=": _create_constant_handler("="),
    "،|,": _create_constant_handler("، "),
    "كم2|كم²|كم مربع": lambda arguments: f"{arguments.get('1', '')} كم²",
    "هـ": lambda arguments: f"{arguments.get('1', '')} هـ",
    "ق م|ق.م|ق.م.": lambda arguments: f"{arguments.get('1', '')} ق.م",
    "صلى الله عليه وسلم|ص|صلعم|صلى": _create_constant_handler("صلى الله عليه وسلم"),
    "اللغة|langx": _expand_language_gloss,
    "لات": _create_gloss_handler("لاتينية"),
    "اسم علمي|تسم": lambda arguments: f"(الاسم العلمي: {arguments.get('1', '')})",
    "إنج|eng|إنجليزي|إنك|إنكليزية": _create_gloss_handler("إنجليزية"),
}
_HANDLERS_BY_NAME = {fold_text(name): handler for names, handler in _HANDLERS.items() for name in names.split("|")}
_INVISIBLE_TEMPLATE = re.compile(r"(?:استشهاد|مرجع|cite|citation|ipa|ipac|اصد|الفبائيه صوتيه|pron)(?:[ -]|$)")
_DIVISION = re.compile("(?:محافظه|ولايه|مقاطعه|مدينه|اقليم|اماره) ")


@lru_cache(maxsize=1 << 14)
def find_template_handler(title: str) -> Callable[[TemplateArguments], str | None] | None:
    """Find the function that expands a known template. A handler returns None for invalid arguments."""
    name = fold_text(title)
    # {{ENG}} is a flag, and {{eng}} a gloss.
    if name in _HANDLERS_BY_NAME and title != "ENG":
        return _HANDLERS_BY_NAME[name]
    if _INVISIBLE_TEMPLATE.match(name):
        return _expand_to_nothing
    if find_country_name(title):
        return lambda _: _expand_flag({"1": title})
    # علم is "flag" and also "science", and علم الفلك is a sidebar.
    place = title.removeprefix("علم ")
    if place != title and (find_country_name(place) or _DIVISION.match(fold_text(place))):
        return lambda _: _expand_flag({"1": place})
    return _create_gloss_handler(load_language_names()[name]) if name in load_language_names() else None
