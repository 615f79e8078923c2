"""The names of countries, major cities and languages, from CLDR."""

import re
from functools import cache, lru_cache

lazy from babel import Locale
lazy from babel.core import get_global

from acqad.arabic.countries import COUNTRIES
from acqad.arabic.normalize import fold_text

COUNTRY_FORMS = [
    tuple(forms.split("|") for forms in entry.replace("_", " ").split(":")) for entry in fold_text(COUNTRIES).split()
]
"""The folded names and the folded nisbas of each country."""
# Names that Arabic Wikipedia uses, and that neither CLDR nor `COUNTRIES` has.
_EXTRA_COUNTRY_NAMES = (
    "أمريكا|أميركا|الأندلس|فلسطين الانتدابية|سوريا العثمانية|ألمانيا النازية|الراج البريطاني|الهند البريطانية"
    "|اليمن الجنوبي|اليمن الشمالي|الخديوية المصرية|السلطنة المصرية|الجزائر الفرنسية"
)
_CITY_NAME = "بولونيا"
"""Poland in `COUNTRIES`, and Bologna in Wikipedia's titles."""
# The names of flag templates that are no ISO codes, most of them Olympic codes.
_FLAG_CODES = {
    "UK": "المملكة المتحدة", "US": "الولايات المتحدة", "ENG": "إنجلترا", "SCO": "اسكتلندا", "WAL": "ويلز",
    "URS": "الاتحاد السوفيتي", "KSA": "السعودية", "UAE": "الإمارات العربية المتحدة", "ALG": "الجزائر", "KUW": "الكويت",
    "OMA": "سلطنة عمان", "PLE": "فلسطين", "LBA": "ليبيا", "LIB": "لبنان", "SUD": "السودان", "IRI": "إيران",
    "GER": "ألمانيا", "NED": "هولندا", "POR": "البرتغال", "SUI": "سويسرا", "GRE": "اليونان", "CRO": "كرواتيا",
    "DEN": "الدنمارك", "BUL": "بلغاريا", "RSA": "جنوب أفريقيا", "CHI": "تشيلي", "URU": "الأوروغواي",
}  # fmt: skip
_STATE_PREFIX = re.compile(
    "(?:ال)?(?:مملكه|جمهوريه|سلطنه|دوله|امبراطوريه|خلافه|رايخ) |الاتحاد السوفي"
    "|(?:الحمايه|الانتداب) ال(?:فرنسي|اسباني|بريطاني)"
)


@cache
def _load_country_names() -> dict[str, str]:
    arabic = {code: name for code, name in Locale("ar").territories.items() if code.isalpha() and code != "ZZ"}
    aliases = get_global("territory_aliases").items()
    codes = {
        alias: targets[0] for alias, targets in aliases if len(alias) == 3 and alias.isalpha() and len(targets) == 1
    }
    codes |= {name: code for code, name in (*Locale("en").territories.items(), *arabic.items())}
    names = {fold_text(name): arabic[code] for name, code in codes.items() if code in arabic}
    arabic_names = [*map(fold_text, (*arabic.values(), *_EXTRA_COUNTRY_NAMES.split("|")))]
    arabic_names += [name for spellings, _ in COUNTRY_FORMS for name in spellings if name != _CITY_NAME]
    # A name that is Arabic already is kept as it was written.
    return names | dict.fromkeys(arabic_names, "")


@lru_cache(maxsize=1 << 14)
def find_country_name(name: str) -> str | None:
    """The Arabic name of a country, past or present, from مصر, Egypt or EGY."""
    if name in _FLAG_CODES:
        return _FLAG_CODES[name]
    key = fold_text(name)
    if len(key) == 3 and key.isascii() and not name.isupper():
        return None
    return _load_country_names().get(key) or name if key in _load_country_names() or _STATE_PREFIX.match(key) else None


@cache
def _load_city_names() -> frozenset[str]:
    zones = Locale("ar").time_zones.values()
    return frozenset(fold_text(zone["city"]) for zone in zones if "city" in zone)


def is_known_place(name: str) -> bool:
    """Whether folded `name` is that of a country or of a major city."""
    return name in _load_city_names() or find_country_name(name) is not None


@cache
def load_language_names() -> dict[str, str]:
    """Arabic names of languages by the folded names of their templates: lang-fr, فرنسية, اللغة الفرنسية."""
    return {
        fold_text(key): name
        for code, name in Locale("ar").languages.items()
        for key in (
            f"lang-{code}",
            f"لغة-{name.removeprefix('ال')}",
            name.removeprefix("ال"),
            f"اللغة {name}",
            f"ب{name}",
        )
    }
