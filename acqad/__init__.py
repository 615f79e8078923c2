"""Arabic multi-hop question-answering datasets from Wikipedia infoboxes and Wikidata. See docs/python.md."""

from acqad.runtime.errors import AcqadError
lazy from acqad.api import Dataset, evaluate, explain, export, filter_dataset, generate
lazy from acqad.dataset.record import Question
lazy from acqad.evaluation.answers import score_answer
lazy from acqad.evaluation.retrieval.runs import read_passages, retrieve
lazy from acqad.exporters.report import write_report as report
lazy from acqad.fetching import fetch
lazy from acqad.graphs import build
lazy from acqad.kg.store.graph import Graph
lazy from acqad.validation import validate

__all__ = [
    "AcqadError",
    "Dataset",
    "Graph",
    "Question",
    "build",
    "evaluate",
    "explain",
    "export",
    "fetch",
    "filter_dataset",
    "generate",
    "read_passages",
    "report",
    "retrieve",
    "score_answer",
    "validate",
]
