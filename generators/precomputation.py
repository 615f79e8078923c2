"""Storing, beside a new index, the whole-graph arrays that mining the default mix needs under any settings."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from acqad.generators.job import open_workspace, start_job
from acqad.generators.mining.miner import find_candidates
from acqad.generators.settings import Settings
from acqad.kg.store.graph import Graph
from acqad.queries.hop_type import HopType
from acqad.queries.lexicon import Lexicon

MIN_ENTITY_COUNT = 30_000
"""The arrays of a smaller graph take no longer to compute than to load."""


def precompute_arrays(graph: Graph, lexicon: Lexicon, hop_types: Sequence[HopType]) -> None:
    """Mine a candidate of each hop type of the default mix, and save what that asks of `Workspace.load_array`."""
    if graph.manifest.counts.get("entities", 0) < MIN_ENTITY_COUNT:
        return
    with tempfile.TemporaryDirectory() as directory, start_job(graph, lexicon, Settings(), Path(directory)) as job:
        workspace = open_workspace(job)
        workspace.saves_arrays = True
        for hop_type in filter(workspace.settings.get_weight, hop_types):
            # The RDF store is still being loaded.
            if not hop_type.pattern.needs_store:
                find_candidates(workspace, hop_type, np.array([1, 0, 0]))
