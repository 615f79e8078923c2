"""A dataset's counterparts to the paper's Tables 3 to 5 and Figure 4."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

lazy import pandas as pd

from acqad.dataset.record import DistinctCounts
from acqad.validation.question_summary import QuestionSummary

MAX_WORD_COUNT = 40
"""The last histogram bin, which also counts longer questions."""
_MAX_TOPIC_ROWS = 7
_OTHER_TOPICS_LABEL = "أخرى"
_NO_TOPIC_LABEL = "غير مصنف"


class TopicRow(NamedTuple):
    name: str
    entity_count: int
    question_count: int


@dataclass(frozen=True, kw_only=True)
class GroupStatistics:
    """Statistics of one question group: comparison or multi-hop."""

    rows: list[TopicRow]
    entity_count: int
    question_count: int
    mean_question_words: float
    mean_answer_words: float
    answer_types: dict[str, float]
    examples: dict[str, str] = field(default_factory=dict)
    """An answer of each type."""
    length_shares: dict[int, float] = field(default_factory=dict)
    """The share of questions with each number of words."""


@dataclass
class _SplitVariety:
    bridge_count: int = 0
    final_facts: set[tuple[str, str]] = field(default_factory=set)
    anchors: set[str] = field(default_factory=set)


class StatisticsCollector:
    """Collects statistics of the answerable questions, and counts their twins and counterfactual copies."""

    def __init__(self) -> None:
        self.twin_count = self.copy_count = 0
        self._rows: list[tuple[bool, str, str, list[str], int, int, str, str]] = []
        self._varieties: defaultdict[str, _SplitVariety] = defaultdict(_SplitVariety)

    def add(self, split: str, question: QuestionSummary) -> None:
        if question.twin_of:
            self.twin_count += 1
        elif question.counterfactual_of:
            self.copy_count += 1
        else:
            variety = self._varieties[split]
            variety.anchors.update(question.anchors)
            if question.type != "comparison" and question.final_fact:
                variety.bridge_count += 1
                variety.final_facts.add(question.final_fact)
            self._rows.append(
                (
                    question.type == "comparison",
                    question.hop_type or question.type,
                    question.topic or _NO_TOPIC_LABEL,
                    question.anchors,
                    len(question.question.split()),
                    len(question.answer.split()),
                    question.answer_type or "unknown",
                    question.answer,
                )
            )

    def count_distinct(self) -> dict[str, tuple[int, DistinctCounts]]:
        """Return, for each split that has evidences or anchors, its number of bridge questions and its variety."""
        return {
            split: (
                each.bridge_count,
                DistinctCounts(len(each.final_facts), len(dict(each.final_facts)), len(each.anchors)),
            )
            for split, each in self._varieties.items()
            if each.final_facts or each.anchors
        }

    def summarize(self, topics: Mapping[str, str]) -> tuple[GroupStatistics, GroupStatistics, dict[str, int]]:
        """The comparisons, the multi-hop questions, and the count of each hop type. `topics` names the classes."""
        columns = ["comparison", "hop_type", "topic", "anchors", "words", "answer_words", "answer_type", "answer"]
        frame = pd.DataFrame(self._rows, columns=columns)
        is_comparison = frame["comparison"].astype(bool)
        hop_types = {str(name): count for name, count in frame["hop_type"].value_counts().items()}
        return (
            _summarize_group(frame[is_comparison], topics),
            _summarize_group(frame[~is_comparison], topics),
            hop_types,
        )


def _summarize_group(frame: pd.DataFrame, topics: Mapping[str, str]) -> GroupStatistics:
    def build_row(name: str, subset: pd.DataFrame) -> TopicRow:
        return TopicRow(name, subset["anchors"].explode().nunique(), len(subset))

    names = list(frame["topic"].value_counts().index)
    listed_names = names if len(names) <= _MAX_TOPIC_ROWS else names[: _MAX_TOPIC_ROWS - 1]
    rows = [build_row(topics.get(name, name), frame[frame["topic"] == name]) for name in listed_names]
    if listed_names != names:
        rows.append(build_row(_OTHER_TOPICS_LABEL, frame[~frame["topic"].isin(listed_names)]))
    lengths = frame["words"].clip(upper=MAX_WORD_COUNT).value_counts(normalize=True)
    return GroupStatistics(
        rows=rows,
        entity_count=build_row("", frame).entity_count,
        question_count=len(frame),
        mean_question_words=frame["words"].mean(),
        mean_answer_words=frame["answer_words"].mean(),
        answer_types={str(name): share for name, share in frame["answer_type"].value_counts(normalize=True).items()},
        examples={str(name): answer for name, answer in frame.groupby("answer_type")["answer"].first().items()},
        length_shares=dict(zip(lengths.index, lengths, strict=True)),
    )
