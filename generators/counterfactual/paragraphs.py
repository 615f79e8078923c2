"""Rewriting one paragraph. A clause that may keep a real name or an asked value is left out."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from acqad.arabic.normalize import fold_text, strip_title_suffix
from acqad.arabic.tokens import COMBINING_MARKS, STOP_WORDS
from acqad.arabic.units import scan_unit
from acqad.dataset.record import INFOBOX_SUFFIX
from acqad.dataset.rejections import CopyFailure
from acqad.generators.counterfactual import quantities, years
from acqad.generators.counterfactual.names import CopyError
from acqad.generators.counterfactual.quantities import ScaledValue
from acqad.generators.counterfactual.renaming import Renamer, Renaming
from acqad.generators.counterfactual.vocabulary import load_vocabulary
from acqad.generators.counterfactual.words import (
    Edit,
    apply_edits,
    fold_words,
    is_distinctive,
    list_readings,
    split_words,
)
from acqad.generators.paragraphs import Paragraph
from acqad.queries.lexicon.entries import Property

MAX_OPENING_WORDS = 9
MAX_WORDS_BEFORE_NAME = 3
MIN_CLAUSE_WORDS = 3
MAX_NAMING_WORDS = 4
_NAME_APPOSITION = re.compile(r"\bو(?:هو|هي|هذا) ?(?:ال)?(?:اسم|لقب|تسمية)\w*$")
_FOREIGN_LETTER = re.compile(rf"[^\W\d_ء-ي{COMBINING_MARKS}²³ڤپچگ]")
_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_LANGUAGE_NOTE = re.compile(r"(?:^|\s)(?:بال|باللغة ال|ال)?\w+ي[ةه]\s*:|^\s*(?:بال|باللغة )\w+ي[ةه]\b")
_OPENING_END = re.compile(r"[\s،,]*(?:\(|\b(?:هو|هي|وهو|وهي|كان|كانت|ولد|ولدت|مواليد|من مواليد)\b)")
_CONTINUATION = re.compile(r"(?:وقد|وهو|وهي|حيث|كما|ثم|لكن|ولكن|وذلك|وهذا|وهذه) ")
"""Such a sentence needs the one before it."""
_DEPENDENT_CLAUSE = re.compile(r"[وف]?(?:أما|اما|بعد|عندما|حين|لما|رغم|بالرغم|إذا) [^،,]*")
_CLAUSE_END = re.compile(
    r"\s*(?:[،؛]|,(?!\d)|\.(?= |[ء-ي]{4}))|\s(?=و?(?:حيث|والتي|والذي|وهو|وهي|وقد|وكان|وكانت|وتصل|وتبلغ|ويبلغ)\s)"
    r"|(?<!تقع)(?<!يقع)\s(?=في [A-Za-z])|(?<=\d{4})\s(?=[A-Za-z])"
)


@dataclass
class Changes:
    """All that differs between an item and its copy."""

    renamer: Renamer
    year_offset: int
    scaled_entry: Property | None
    scaled_values: dict[str, list[ScaledValue]]
    """By the id of their subject."""
    derived_labels: Collection[str]
    """The labels of the properties that the scaled values would contradict."""
    identifying_labels: Collection[str]
    """The labels of the infobox rows that would identify a real entity."""

    def list_edits(
        self,
        text: str,
        related_ids: Collection[str],
        owner: Renaming | None = None,
        values: Collection[ScaledValue] = (),
    ) -> list[Edit]:
        """Return the edits of names, then of `values`, then of years, leaving out each that overlaps an earlier one."""
        edits = self.renamer.find_names(text, related_ids, owner)
        further_edits = quantities.find_values(text, values) if values else []
        further_edits += years.find_years(text, self.year_offset) if self.year_offset else ()
        for edit in further_edits:
            if not any(edit.start < other.end and other.start < edit.end for other in edits):
                edits.append(edit)
        return edits


class ParagraphRewriter:
    def __init__(self, changes: Changes, owner: Renaming) -> None:
        """`owner` is the entity that the paragraph is about."""
        self._changes, self._owner, entity = changes, owner, owner.entity
        facts = (fact for lists in (entity.facts, entity.terms) for some in lists.values() for fact in some)
        self._related_ids = {entity.id, *(fact.value for fact in facts)}
        self._values = changes.scaled_values.get(entity.id, [])

    def rewrite_title(self, title: str, *, keeps_suffix: bool) -> str:
        """The suffix that tells namesakes apart is kept only on request."""
        real_title = self._owner.entity.title or self._owner.entity.label
        suffix = real_title.removeprefix(strip_title_suffix(real_title)) if keeps_suffix else ""
        suffix = apply_edits(suffix, self._changes.list_edits(suffix, self._related_ids))
        return self._owner.label + suffix + title.removeprefix(real_title)

    def rewrite_sentences(self, paragraph: Paragraph, required: Collection[int]) -> dict[int, str]:
        """Return the sentences that can be kept, by index. Raise CopyError if the first or a `required` one cannot."""
        sentences, is_box = {}, paragraph.title.endswith(INFOBOX_SUFFIX)
        other_names = set[str]()
        for index, sentence in enumerate(paragraph.sentences):
            text = sentence.strip()
            is_optional, has_other_name = index and index not in required, not other_names.isdisjoint(fold_words(text))
            other_names.update(() if is_box else _list_other_names(text) - self._owner.parts)
            if is_optional and (has_other_name or (index - 1 not in sentences and _CONTINUATION.match(text))):
                continue
            try:
                sentences[index] = self._rewrite_row(text) if is_box else self._rewrite_prose(text, index == 0)
            except CopyError:
                if index == 0 or index in required:
                    raise
        return sentences

    def _rewrite_row(self, row: str) -> str:
        label, separator, text = row.partition(": ")
        entry = self._changes.scaled_entry
        if label in self._changes.derived_labels or label in self._changes.identifying_labels:
            raise CopyError(CopyFailure.VALUE_LEFT)
        if label.endswith(f" ({self._owner.entity.label})"):
            label = f"{label.removesuffix(f' ({self._owner.entity.label})')} ({self._owner.label})"
        elif "(" in label:  # The name in the label has a colon.
            raise CopyError(CopyFailure.NAME_LEFT)
        values = self._values if entry and label.partition(" (")[0] == entry.label else []
        edits = self._changes.list_edits(f": {text}", self._related_ids, self._owner, values)
        if values and not edits:
            raise CopyError(CopyFailure.VALUE_LEFT)
        if fault := self._find_fault(f": {text}", edits, is_prose=False):
            raise CopyError(fault[1])
        return label + apply_edits(separator + text, edits)

    def _rewrite_prose(self, sentence: str, is_first: bool) -> str:
        """Cut the sentence before the clause of its first fault."""
        sentence = _BRACKETS.sub(self._clean_brackets, _BRACKETS.sub(self._clean_brackets, sentence))
        sentence = sentence.strip()
        edits = self._changes.list_edits(sentence, self._related_ids, self._owner, self._values)
        if is_first:
            edits = self._replace_opening(sentence, edits)
        if not (fault := self._find_fault(sentence, edits, is_prose=True)):
            return apply_edits(sentence, edits)
        name_end = min(edit.end for edit in edits) if is_first else 0
        for match in reversed([each for each in _CLAUSE_END.finditer(sentence) if each.start() < fault[0]]):
            end, clause = match.start(), _BRACKETS.sub("", sentence[name_end : match.start()])
            is_whole = clause.count('"') % 2 == 0 and clause.count("«") == clause.count("»") and "(" not in clause
            is_whole = is_whole and not any(edit.start < end < edit.end for edit in edits)
            if is_whole and not _DEPENDENT_CLAUSE.fullmatch(clause) and len(split_words(clause)) >= MIN_CLAUSE_WORDS:
                return apply_edits(sentence[:end], (edit for edit in edits if edit.end <= end)).rstrip("،,. ") + "."
        raise CopyError(fault[1])

    def _clean_brackets(self, match: re.Match[str]) -> str:
        """Keep only a unit, or the parts that give figures. Others mostly give the name in another form."""
        if (unit := scan_unit(folded := fold_text(match[1]))) and unit[1] == len(folded):
            return match[0]
        parts = [part.strip() for part in re.split("[؛;]", match[1])]
        parts = [part for part in parts if re.search(r"\d", part) and not _LANGUAGE_NOTE.search(part)]
        parts = [part for part in parts if not _FOREIGN_LETTER.search(part) and _find_naming_word(part) is None]
        entry = self._changes.scaled_entry
        if entry and self._owner.is_gold:
            parts = [
                part
                for part in parts
                if quantities.find_other_figure(part, quantities.find_values(part, self._values), self._values, entry)
                is None
            ]
        return f" ({'؛ '.join(parts)})" if parts else ""

    def _replace_opening(self, sentence: str, edits: list[Edit]) -> list[Edit]:
        """A lead opens with its subject's name, often in a longer form or with other names. Replace all of that."""
        owner = self._owner
        own_edits = [edit for edit in edits if owner.name.core in edit.text]
        # A name further on is a later mention, and the opening has another spelling.
        is_first = own_edits and len(split_words(sentence[: own_edits[0].start])) <= MAX_WORDS_BEFORE_NAME
        name_end = own_edits[0].end if is_first else 0
        match = _OPENING_END.search(sentence, name_end)
        if match and self._is_only_names(sentence[name_end : match.start()], follows_name=bool(name_end)):
            return [Edit(0, match.start(), owner.label), *(edit for edit in edits if edit.start >= match.start())]
        is_lengthened = owner.kind == "person" and is_first and own_edits[0].start > 0
        if not is_first or is_lengthened or "او" in fold_words(sentence[name_end:])[:2]:
            raise CopyError(CopyFailure.NAME_LEFT)
        return edits

    def _is_only_names(self, text: str, *, follows_name: bool) -> bool:
        """Return whether `text`, which ends the opening of a lead, says nothing but what its subject is called."""
        words = fold_words(text)
        if follows_name and (words[:1] == ("او",) or _find_naming_word(" ".join(words[:3])) is not None):
            return len(words) <= 2 * MAX_OPENING_WORDS
        if follows_name and self._owner.kind != "person":
            return not any(map(is_distinctive, words))
        is_name = len(words) <= MAX_OPENING_WORDS and STOP_WORDS.isdisjoint(set(words) - {"او", "و"})
        return is_name and (follows_name or bool(words))

    def _find_fault(self, text: str, edits: list[Edit], *, is_prose: bool) -> tuple[int, CopyFailure] | None:
        changes, foreign_letter = self._changes, _FOREIGN_LETTER.search(_blank_out(text, edits))
        name_offsets = [
            foreign_letter and foreign_letter.start(),
            changes.renamer.find_leftover(text, edits, self._owner),
        ]
        value_offsets = [years.find_unshiftable_date(text) if changes.year_offset else None]
        if is_prose:
            name_offsets.append(_find_naming_word(_blank_out(text, edits)))
            value_offsets += (offset for label in changes.derived_labels if (offset := text.find(label)) >= 0)
            if changes.scaled_entry and self._owner.is_gold:
                value_offsets.append(quantities.find_other_figure(text, edits, self._values, changes.scaled_entry))
        faults = [(offset, CopyFailure.NAME_LEFT) for offset in name_offsets if offset is not None]
        faults += [(offset, CopyFailure.VALUE_LEFT) for offset in value_offsets if offset is not None]
        return min(faults, default=None)


def _blank_out(text: str, edits: list[Edit]) -> str:
    return apply_edits(text, (Edit(start, end, " " * (end - start)) for start, end, _ in edits))


def _find_naming_word(text: str) -> int | None:
    """Return the offset of the first word that introduces a name, or of the name in يورك، وهو الاسم القديم."""
    words, naming_words = split_words(text), load_vocabulary().naming_words.folded
    for index, word in enumerate(words):
        if any(rest in naming_words for _, rest in list_readings(word.folded)):
            pronoun = _NAME_APPOSITION.search(text, 0, word.end)
            earlier = [each for each in words[:index] if pronoun and each.end <= pronoun.start()]
            return earlier[-1].start if earlier else word.start
    return None


def _list_other_names(sentence: str) -> set[str]:
    """Return the words that may be a former name or a nickname, which a later sentence can use without introduction."""
    offset = _find_naming_word(sentence)
    words = () if offset is None else fold_words(sentence[offset:])[:MAX_NAMING_WORDS]
    return {word for word in words if is_distinctive(word) and not word.startswith("ال")}
