"""Nisbas (adjectives of nationality) and the countries that they refer to. All returned strings are folded."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from acqad.arabic.countries import COUNTRIES, SOVEREIGN_STATES
from acqad.arabic.grammar import Gender
from acqad.arabic.normalize import fold_text

_STATE_NOUNS = ("جمهوريه ", "دوله ", "سلطنه ")
_AMBIGUOUS_NISBAS = {"كوري": ("كوريا الجنوبيه", "كوريا الشماليه")}


class Nisba(NamedTuple):
    countries: frozenset[str]
    """More than one where countries share the nisba (كونغولي)."""
    gender: Gender
    is_definite: bool
    word_count: int


class _Tables(NamedTuple):
    country_by_name: dict[str, str]
    nisbas_by_country: dict[str, list[str]]
    nisba_by_form: dict[str, Nisba]
    first_words: frozenset[str]


@cache
def _load_tables() -> _Tables:
    country_by_name: dict[str, str] = {}
    nisbas_by_country: dict[str, list[str]] = {}
    countries_by_nisba = {nisba: set(countries) for nisba, countries in _AMBIGUOUS_NISBAS.items()}
    for row in fold_text(COUNTRIES).split():
        names, nisbas = (column.split("|") for column in row.replace("_", " ").split(":"))
        country_by_name |= dict.fromkeys(names, names[0])
        for nisba in nisbas:
            countries_by_nisba.setdefault(nisba, set()).add(names[0])
    nisba_by_form = {}
    for nisba, countries in countries_by_nisba.items():
        for country in countries:
            nisbas_by_country.setdefault(country, []).append(nisba)
        for words, gender, is_definite in _inflect_nisba(nisba.split()):
            nisba_by_form[" ".join(words)] = Nisba(frozenset(countries), gender, is_definite, len(words))
    return _Tables(country_by_name, nisbas_by_country, nisba_by_form, frozenset(f.split()[0] for f in nisba_by_form))


def _inflect_nisba(words: list[str]) -> Iterator[tuple[list[str], Gender, bool]]:
    """Yield the forms of a nisba. A compound inflects each word (كورية جنوبية) or its last (جنوب أفريقية)."""
    forms: list[tuple[list[str], Gender]] = [
        (words, "m"),
        ([*words[:-1], words[-1] + "ه"], "f"),
        ([word + "ه" * word.endswith("ي") for word in words], "f"),
    ]
    for form, gender in forms:
        yield form, gender, False
        yield ["ال" + word for word in form], gender, True
        yield ["ال" + form[0], *form[1:]], gender, True


@lru_cache(maxsize=1 << 14)
def identify_country(name: str) -> str | None:
    """Return one key for every name of a country (السعودية, المملكة العربية السعودية), or None if `name` is unknown."""
    name, country_by_name = fold_text(name), _load_tables().country_by_name
    if name not in country_by_name and name.startswith(_STATE_NOUNS):
        name = name.partition(" ")[2]
    return country_by_name.get(name)


def get_country_names() -> dict[str, str]:
    """Return the key of `identify_country` for each name."""
    return _load_tables().country_by_name


@cache
def get_nisba_first_words() -> frozenset[str]:
    """Return the words that an inflected nisba can begin with."""
    return _load_tables().first_words


@cache
def get_sovereign_state(country: str) -> str:
    """Return the key of the state that `country` belongs to, which for a state is `country` itself."""
    return next((fold_text(state) for part, state in SOVEREIGN_STATES.items() if fold_text(part) == country), country)


def get_associated_nisbas(name: str) -> list[str]:
    """Return the masculine nisbas that imply the country `name`, including those of its constituent countries."""
    country, nisbas_by_country = identify_country(name), _load_tables().nisbas_by_country
    if country is None:
        return []
    parts = [part for part in nisbas_by_country if country in (part, get_sovereign_state(part))]
    return [nisba for part in parts for nisba in nisbas_by_country[part]]


def parse_nisba(words: Sequence[str]) -> Nisba | None:
    """Return the longest nisba that the folded `words` begin with."""
    nisba_by_form = _load_tables().nisba_by_form
    return nisba_by_form.get(" ".join(words[:2])) or nisba_by_form.get(words[0]) if words else None
