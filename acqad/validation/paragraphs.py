"""A question's context, with each paragraph's normalised text and stems cached."""

import re
import sys
from collections.abc import Collection
from functools import lru_cache
from itertools import chain

from acqad.arabic.mentions import contains_mention, normalize_for_search
from acqad.arabic.normalize import fold_text, strip_title_suffix
from acqad.arabic.tokens import stem_text, tokenize
from acqad.arabic.word_cache import WordCache
from acqad.dataset.reader import MAX_CACHED_PARAGRAPHS
from acqad.dataset.record import INFOBOX_SUFFIX, Question

_TITLE_SUFFIX = re.compile(rf"(?:{re.escape(INFOBOX_SUFFIX)}| \(فقرة \d+\))$")
_ROW = re.compile(r"\s*([^:.،,]{1,100}): (.+)")

# Sets compare interned strings by identity, without reading them.
_tokenize_word = WordCache(lambda word: tuple(map(sys.intern, tokenize(word)))).__getitem__
_stem_word = WordCache(lambda word: tuple(map(sys.intern, stem_text(word)))).__getitem__


def extract_stems(text: str) -> frozenset[str]:
    return frozenset(chain.from_iterable(map(_stem_word, text.split())))


@lru_cache(maxsize=1 << 16)
def _prepare_name(name: str) -> tuple[str, str]:
    """Return `name` as `normalize_for_search` gives it, and a part that every folded text with that name has."""
    normalized = normalize_for_search(name)
    return normalized, max(normalized[2:].split(), key=len, default="")


class AnalyzedParagraph:
    # A pass over a dataset waits mostly for memory. `cached_property` would add a dictionary to each instance.
    __slots__ = ("_folded_text", "_normalized_text", "_rows", "_stems", "is_infobox_style", "is_reported",
                 "name", "page", "sentences", "text", "title")  # fmt: skip

    def __init__(self, title: str, sentences: list[str]) -> None:
        self.title = title
        self.sentences = sentences
        self.text = "".join(sentences)
        self.is_reported = False
        """Whether a question's summary has listed it."""
        self._rows: dict[str, str] | None = None
        self._folded_text = self._normalized_text = ""
        self._stems: frozenset[str] | None = None
        self.page = _TITLE_SUFFIX.sub("", title) if title.endswith(")") else title
        owner, _, label = self.page.rpartition(": ")
        if owner and any(row.startswith(f"{label} (") for row in self.rows):
            self.page = owner  # A single-property infobox, titled "page: label".
        self.name = strip_title_suffix(self.page)
        self.is_infobox_style = title.endswith(INFOBOX_SUFFIX) or (
            2 * self.text.count(":") > len(sentences) and 2 * len(self.rows) > len(sentences)
        )

    @property
    def rows(self) -> dict[str, str]:
        if self._rows is None:
            self._rows = {row[1]: row[2] for row in map(_ROW.match, self.sentences) if row}
        return self._rows

    @property
    def folded_text(self) -> str:
        """The page name and the text. It contains every token and every stem, and is far quicker to compute."""
        if not self._folded_text:
            self._folded_text = fold_text(f"{self.page} {self.text}")
        return self._folded_text

    @property
    def normalized_text(self) -> str:
        if not self._normalized_text:
            tokens = chain.from_iterable(map(_tokenize_word, f"{self.page} {self.text}".split()))
            self._normalized_text = f" {' '.join(tokens)} "
        return self._normalized_text

    @property
    def stems(self) -> frozenset[str]:
        if self._stems is None:
            self._stems = extract_stems(f"{self.page} {self.text}")
        return self._stems


def select_mentioning(paragraphs: list[AnalyzedParagraph], names: Collection[str]) -> list[AnalyzedParagraph]:
    """Return the paragraphs whose page name or text has all of `names`."""
    prepared_names = list(map(_prepare_name, names))
    for _, part in prepared_names:
        paragraphs = [each for each in paragraphs if part in each.folded_text]
    for name, _ in prepared_names:
        paragraphs = [each for each in paragraphs if contains_mention(each.normalized_text, name)]
    return paragraphs


def find_closest_paragraph(paragraphs: list[AnalyzedParagraph], text: str) -> AnalyzedParagraph:
    """Return the first of the paragraphs that share most stems with `text`."""
    stems = extract_stems(text)
    bounds = [(sum(map(each.folded_text.__contains__, stems)), -index) for index, each in enumerate(paragraphs)]
    best = (-1, 0)
    for bound in sorted(bounds, reverse=True):
        if bound < best:
            break
        best = max(best, (len(stems & paragraphs[-bound[1]].stems), bound[1]))
    return paragraphs[-best[1]]


class QuestionContext:
    """One question's paragraphs."""

    def __init__(self, question: Question, paragraphs: list[AnalyzedParagraph]) -> None:
        self.paragraphs = paragraphs
        self.by_title = {paragraph.title: paragraph for paragraph in paragraphs}
        self.gold_titles = {title for title, _ in question.supporting_facts}
        self.supporting_sentences = [self.get_sentence(title, index) for title, index in question.supporting_facts]
        """The sentence of each supporting fact, or None where there is none."""

    @property
    def distractors(self) -> list[AnalyzedParagraph]:
        return [paragraph for paragraph in self.paragraphs if paragraph.title not in self.gold_titles]

    def get_sentence(self, title: str, index: int) -> str | None:
        paragraph = self.by_title.get(title)
        return paragraph.sentences[index] if paragraph and 0 <= index < len(paragraph.sentences) else None


class ParagraphCache:
    """Caches paragraphs by title, since each occurs in many contexts."""

    def __init__(self) -> None:
        self._paragraphs_by_title: dict[str, AnalyzedParagraph] = {}

    def __deepcopy__(self, memo: object) -> ParagraphCache:
        """Copies of an owner share the cache, as no result depends on its content."""
        return self

    def build_context(self, question: Question) -> QuestionContext:
        # A counterfactual copy has titles and texts of its own.
        cache = self._paragraphs_by_title if question.counterfactual_of is None else {}
        if len(cache) > MAX_CACHED_PARAGRAPHS:
            cache.clear()
        paragraphs = []
        for title, sentences in question.context:
            paragraph = cache.get(title)
            if paragraph is None or (paragraph.sentences is not sentences and paragraph.sentences != sentences):
                paragraph = cache[title] = AnalyzedParagraph(title, sentences)
            paragraphs.append(paragraph)
        return QuestionContext(question, paragraphs)
