"""Train solvers that never see a question's names, to measure what a dataset's contexts leak.

    python -m benchmarks.blind_solver DATASET

One solver picks the paragraph of a bridge question's last evidence, and so is an upper bound on finding the answer.
It knows the hop type and the asked property. If the dataset has unanswerable twins, another tells them from their
originals. There are two protocols: `random` holds out a third of the questions, so the solver may memorise frequent
answers, and `dev_and_test` trains on the train split alone.
"""

import json
import sys
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from acqad.dataset.reader import open_dataset
from acqad.dataset.record import Question
from acqad.validation.blind_links import find_links, find_longest_path_ends
from acqad.validation.paragraphs import AnalyzedParagraph, ParagraphCache

FEATURE_GROUPS = {
    "style": ("is_infobox", "has_asked_row", "same_style_count"),
    "length": ("characters", "sentences", "digits"),
    "links": ("in_degree", "out_degree", "mutual_links", "is_path_end", "source_in_degree", "source_out_degree"),
    "frequency": ("context_count", "source_context_count", "mean_cooccurrence", "min_cooccurrence"),
    "split": ("other_split_count",),
    "similarity": ("mean_similarity", "max_similarity", "source_similarity", "same_value_count"),
}
FEATURES = [name for names in FEATURE_GROUPS.values() for name in names]
PROTOCOLS = ("random", "dev_and_test")
MIN_GROUP_SIZE = 40


@dataclass
class Example:
    question: Question
    split: str
    paragraphs: list[AnalyzedParagraph]
    answer_title: str
    """For a twin, that of its original."""

    def is_held_out(self, protocol: str) -> bool:
        if protocol == "random":
            return zlib.crc32((self.question.twin_of or self.question.id).encode()) % 3 == 0
        return self.split != "train"

    @property
    def chance(self) -> float:
        return 1 / (len(self.paragraphs) // len(dict(self.question.supporting_facts)))


def read_examples(path: Path) -> list[Example]:
    cache, examples, answer_titles = ParagraphCache(), [], {}
    for split, question in open_dataset(path).iterate_questions():
        if question.reasoning and question.reasoning.operator == "lookup":
            if not question.twin_of:
                answer_titles[question.id] = question.supporting_facts[question.evidence_support[-1][0]][0]
            paragraphs = cache.build_context(question).paragraphs
            question.context = []
            examples.append(Example(question, split, paragraphs, answer_titles[question.twin_of or question.id]))
    return examples


class FeatureExtractor:
    """Counts titles over all the answerable contexts, which anyone who has the dataset can do without its labels."""

    def __init__(self, examples: list[Example]) -> None:
        self._contexts_by_title: defaultdict[str, set[int]] = defaultdict(set)
        self._split_counts: Counter[tuple[str, str]] = Counter()
        self._hop_types = {name: index for index, name in enumerate({e.question.hop_type: 0 for e in examples})}
        for index, example in enumerate(examples):
            if not example.question.twin_of:
                for paragraph in example.paragraphs:
                    self._contexts_by_title[paragraph.title].add(index)
                    self._split_counts[paragraph.title, example.split] += 1

    def extract(self, example: Example) -> np.ndarray:
        """Return FEATURES, their ranks within the context, and the hop type, in a row for each paragraph."""
        paragraphs, label = example.paragraphs, example.question.evidences[-1][1]
        size, links = len(paragraphs), find_links(paragraphs)
        adjacency = np.zeros((size, size))
        for source, targets in enumerate(links):
            adjacency[source, targets] = 1
        in_degree, out_degree, ends = adjacency.sum(0), adjacency.sum(1), find_longest_path_ends(links)
        contexts = [self._contexts_by_title[paragraph.title] for paragraph in paragraphs]
        context_counts = np.array(list(map(len, contexts)))
        cooccurrence, similarity = compute_jaccard(contexts), compute_jaccard([each.stems for each in paragraphs])
        styles = np.array([paragraph.is_infobox_style for paragraph in paragraphs])
        values = [paragraph.rows.get(label) for paragraph in paragraphs]
        average_over_sources = adjacency.T / np.maximum(in_degree, 1)[:, None]
        columns = {
            "is_infobox": styles,
            "has_asked_row": [value is not None for value in values],
            "same_style_count": (styles[:, None] == styles).sum(1),
            "characters": [len(paragraph.text) for paragraph in paragraphs],
            "sentences": [len(paragraph.sentences) for paragraph in paragraphs],
            "digits": [sum(map(paragraph.text.count, "0123456789")) for paragraph in paragraphs],
            "in_degree": in_degree,
            "out_degree": out_degree,
            "mutual_links": (adjacency * adjacency.T).sum(1),
            "is_path_end": [index in ends for index in range(size)],
            "source_in_degree": average_over_sources @ in_degree,
            "source_out_degree": average_over_sources @ out_degree,
            "context_count": context_counts,
            "source_context_count": average_over_sources @ context_counts,
            "other_split_count": context_counts - [self._split_counts[p.title, example.split] for p in paragraphs],
            "mean_cooccurrence": cooccurrence.sum(1),
            "min_cooccurrence": (cooccurrence + np.eye(size)).min(1),
            "mean_similarity": similarity.sum(1),
            "max_similarity": similarity.max(1),
            "source_similarity": average_over_sources @ similarity.sum(1),
            "same_value_count": [values.count(value) if value else 0 for value in values],
        }
        matrix = np.array([columns[name] for name in FEATURES], float).T
        ranks = np.sign(matrix[:, None] - matrix).sum(1)
        return np.column_stack((matrix, ranks, np.full(size, self._hop_types[example.question.hop_type])))


def compute_jaccard(sets: list[set[int]] | list[frozenset[str]]) -> np.ndarray:
    """Return the Jaccard index of each pair of `sets`, with zeros on the diagonal."""
    matrix = np.zeros((len(sets), len(sets)))
    for row, first in enumerate(sets):
        for column, second in enumerate(sets[:row]):
            if shared := len(first & second):
                matrix[row, column] = shared / (len(first) + len(second) - shared)
    return matrix + matrix.T


def select_columns(*groups: str) -> list[int]:
    indexes = [FEATURES.index(name) for group in groups for name in FEATURE_GROUPS[group]]
    return [*indexes, *(index + len(FEATURES) for index in indexes), 2 * len(FEATURES)]


def predict_held_out(rows: np.ndarray, labels: np.ndarray, is_held_out: np.ndarray) -> np.ndarray:
    model = HistGradientBoostingClassifier(max_iter=60, learning_rate=0.15, early_stopping=False, random_state=0)
    return model.fit(rows[~is_held_out], labels[~is_held_out]).decision_function(rows[is_held_out])


def measure_answer_accuracy(
    examples: list[Example], matrices: list[np.ndarray], protocol: str, *, by_group: bool
) -> dict[str, object]:
    rows = np.vstack(matrices)
    labels = np.array([each.title == example.answer_title for example in examples for each in example.paragraphs])
    is_held_out = np.array([example.is_held_out(protocol) for example in examples for _ in example.paragraphs])
    held_out = [example for example in examples if example.is_held_out(protocol)]
    boundaries = np.cumsum([len(example.paragraphs) for example in held_out])[:-1]

    def find_hits(*groups: str) -> list[bool]:
        scores = np.split(predict_held_out(rows[:, select_columns(*groups)], labels, is_held_out), boundaries)
        return [e.paragraphs[each.argmax()].title == e.answer_title for e, each in zip(held_out, scores, strict=True)]

    hits, subsets = find_hits(*FEATURE_GROUPS), defaultdict(list)
    for example, hit in zip(held_out, hits, strict=True):
        kind = "constraint questions" if len(example.question.anchors) > 1 else "chains"
        for name in ("all", kind, example.split, example.question.hop_type):
            subsets[name].append((hit, example.chance))
    # Style and links tell the end of a chain from its start, which alone should score the chance.
    base = ("style", "links")
    return {
        "accuracy": {
            name: f"{fmean(hit for hit, _ in pairs):.3f} against {fmean(c for _, c in pairs):.3f} of {len(pairs)}"
            for name, pairs in sorted(subsets.items(), key=lambda item: -len(item[1]))
            if len(pairs) >= MIN_GROUP_SIZE
        },
        "by_feature_group": {
            "+".join(groups): round(fmean(find_hits(*groups)), 3)
            for groups in (("style",), base, *((*base, group) for group in FEATURE_GROUPS if group not in base))
            if by_group
        },
    }


def measure_twin_accuracy(examples: list[Example], matrices: list[np.ndarray]) -> dict[str, float]:
    """Return the accuracy of telling a twin from an original by one context alone. The chance is 0.5."""
    pair_sizes = Counter(example.question.twin_of or example.question.id for example in examples)
    pairs = [
        (example, matrix)
        for example, matrix in zip(examples, matrices, strict=True)
        if pair_sizes[example.question.twin_of or example.question.id] == 2
    ]
    labels = np.array([bool(example.question.twin_of) for example, _ in pairs])
    is_held_out = np.array([example.is_held_out("random") for example, _ in pairs])
    summaries = np.array([(m.mean(0), m.std(0), m.max(0), (m == 0).sum(0)) for _, m in pairs])
    accuracies = {}
    # Frequencies are left out: they are counted over originals only, which would leak the label.
    for groups in (("style",), ("links",), ("style", "links", "length", "similarity")):
        rows = summaries[:, :, select_columns(*groups)].reshape(len(pairs), -1)
        predictions = predict_held_out(rows, labels, is_held_out) > 0
        accuracies["+".join(groups)] = round(float(np.mean(predictions == labels[is_held_out])), 3)
    return accuracies


def measure_leaks(path: Path, *, by_group: bool = True) -> dict[str, object]:
    """With `by_group`, also train a solver on each group of features, to show which of them leak."""
    examples = read_examples(path)
    matrices = list(map(FeatureExtractor(examples).extract, examples))
    originals = [index for index, example in enumerate(examples) if not example.question.twin_of]
    selection = [examples[index] for index in originals], [matrices[index] for index in originals]
    result: dict[str, object] = {
        protocol: measure_answer_accuracy(*selection, protocol, by_group=by_group) for protocol in PROTOCOLS
    }
    if len(originals) < len(examples):
        result["twins"] = measure_twin_accuracy(examples, matrices)
    return result


if __name__ == "__main__":
    print(json.dumps(measure_leaks(Path(sys.argv[1])), indent=1))
