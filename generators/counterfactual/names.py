"""Inventing a name of the same class and gender as a real one."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from random import Random
from typing import NamedTuple

from acqad.arabic.grammar import Gender
from acqad.arabic.nisbas import identify_country
from acqad.arabic.normalize import fold_text
from acqad.dataset.rejections import CopyFailure
from acqad.generators.counterfactual.vocabulary import NameKind, PersonStyle, load_vocabulary
from acqad.generators.counterfactual.words import fold_words

MAX_ATTEMPTS = 50
OPENING_LENGTH = 3
ARAB_STYLE = "arab"
_AWKWARD = re.compile(r"^\S*?([^اوي ل])(?:\1|\S*\1\S*\1)\S*$")
"""One word with a consonant twice in a row, or three times."""


class CopyError(Exception):
    def __init__(self, failure: CopyFailure) -> None:
        self.failure = failure


class InventedName(NamedTuple):
    core: str
    """The name without a noun such as نادي."""
    part: str
    """What stands for a part of the real name: a surname, or the place that a club is named after."""
    nisba: str = ""


def find_style(country: str | None) -> str:
    """Return the name of the style of a country's personal names."""
    key = identify_country(country or "")
    styles = load_vocabulary().person_styles.items()
    return next((name for name, style in styles if key in map(identify_country, style.countries) and key), "other")


def _resembles_any(name: str, real_words: Collection[str]) -> bool:
    """Return whether `name` starts as one of the folded `real_words` does, long vowels apart: سوزانا and سوزان."""
    opening = _get_opening(name)
    return any(opening.startswith(each) or each.startswith(opening) for each in map(_get_opening, real_words))


@lru_cache(1 << 14)
def _get_opening(word: str) -> str:
    folded = fold_text(word)
    opening = (folded[:1] + re.sub("[اوي]", "", folded[1:]))[:OPENING_LENGTH]
    return opening if len(opening) > 1 else folded


class NameInventor:
    """Invents the names of one copy. They differ from one another, and from the words of the original."""

    def __init__(self, random: Random, original_words: Collection[str]) -> None:
        self._choose, self._vocabulary = random.choice, load_vocabulary()
        self._original_words, self._used_words = original_words, set[str]()
        self._surnames: dict[str, str] = {}

    def invent_name(self, kind: NameKind, real_name: str, gender: Gender | None, style: str) -> InventedName:
        vocabulary, choose = self._vocabulary, self._choose
        if kind == "person":
            return self._invent_person(real_name, gender, vocabulary.person_styles[style])
        if kind == "work":
            nouns, genitives = map(self._list_original_free, (vocabulary.title_nouns, vocabulary.title_genitives))
            title = self._draw(lambda: f"{choose(nouns)} {choose(genitives)}")
            return InventedName(title, title)
        if kind == "place" and style == ARAB_STYLE and (stems := self._list_unused(vocabulary.arab_place_stems)):
            name = f"{choose(vocabulary.arab_place_nouns)} {self._draw(lambda: choose(stems))}"
            return InventedName(name, name)
        stem = self._draw(lambda: choose(vocabulary.beginnings) + choose(vocabulary.middles))
        if kind == "place":
            name = self._draw(lambda: stem + choose(vocabulary.endings))
            return InventedName(name, name)
        return (
            InventedName(f"{stem}ان", "", f"{stem}اني") if gender == "m" else InventedName(f"{stem}يا", "", f"{stem}ي")
        )

    def _invent_person(self, real_name: str, gender: Gender | None, style: PersonStyle) -> InventedName:
        """People who share a surname still share one."""
        real_surname = fold_text(real_name).split()[-1]
        if real_surname not in self._surnames:
            stems = [stem for stem in style.stems if not _resembles_any(stem, [real_surname])] or style.stems
            self._surnames[real_surname] = self._draw(lambda: self._choose(stems) + self._choose(style.endings))
        surname, real_words = self._surnames[real_surname], fold_words(real_name)
        given_names = [name for name in getattr(style, gender or "unknown") if not _resembles_any(name, real_words)]
        unused_names = self._list_unused(given_names) or [
            name for name in given_names if fold_text(name) not in self._original_words
        ]
        if not unused_names:
            raise CopyError(CopyFailure.NO_NAME)
        name = self._draw(lambda: f"{self._choose(unused_names)} {surname}")
        self._used_words.add(fold_words(name)[0])
        return InventedName(name, surname)

    def _list_original_free(self, phrases: Collection[str]) -> list[str]:
        """Return the `phrases` that have no word of the original, which might be one of a real title."""
        if not (free := [each for each in phrases if not any(w in self._original_words for w in fold_words(each))]):
            raise CopyError(CopyFailure.NO_NAME)
        return free

    def _list_unused(self, words: Collection[str]) -> list[str]:
        return [word for word in words if self._is_unused(fold_text(word))]

    def _is_unused(self, key: str) -> bool:
        return key not in self._used_words and key not in self._original_words

    def _draw(self, make_name: Callable[[], str]) -> str:
        for _ in range(MAX_ATTEMPTS):
            if self._is_unused(key := fold_text(name := make_name())) and not _AWKWARD.search(key):
                self._used_words.add(key)
                return name
        raise CopyError(CopyFailure.NO_NAME)
