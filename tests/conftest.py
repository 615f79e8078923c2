"""Fixtures that all test directories share."""

import gc
import os
from pathlib import Path

import filelock
import pytest
from hypothesis import settings

from acqad.graphs import open_starter_graph
from tests.support.commands import run_in_process, run_in_subprocess

ROOT = Path(__file__).parent.parent
REAL_SAMPLE = ("arwiki/articles-2017.jsonl.bz2", "wikidata/entities.json.gz", "wikidata/entities-partial.json.gz")

# The hub's HTTP client passes this timeout to poll(), which overflows beyond 24 days.
os.environ["HF_HUB_ETAG_TIMEOUT"] = str(min(int(os.environ.get("HF_HUB_ETAG_TIMEOUT", 10)), 3600))
# The test processes already use every core. A test of worker processes passes a number of workers.
os.environ.update(LOKY_MAX_CPU_COUNT="1", OPENBLAS_NUM_THREADS="1")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """A test is slow if it needs real data, an outside program or 10,000 questions."""
    for item in items:
        if not {"skip_or_fail", "starter_dataset"}.isdisjoint(item.fixturenames):
            item.add_marker("slow")


def pytest_sessionstart():
    """Collect garbage as seldom as the `acqad` command does."""
    gc.set_threshold(200_000)


def pytest_collection_finish():
    """The modules and the test items live until the end, so no collection need traverse them."""
    gc.freeze()


@pytest.fixture(scope="session")
def run_directory(tmp_path_factory):
    """A directory that all the processes of a test run share."""
    directory = tmp_path_factory.getbasetemp()
    return directory.parent if "PYTEST_XDIST_WORKER" in os.environ else directory


@pytest.fixture(scope="session", autouse=True)
def _isolate_cache(run_directory):
    """Keep the starter graph out of the user's cache, and leave downloaded models where they are."""
    with pytest.MonkeyPatch.context() as patch:
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        patch.setenv("HF_HOME", os.environ.get("HF_HOME", str(cache / "huggingface")))
        patch.setenv("XDG_CACHE_HOME", str(run_directory / "cache"))
        yield


@pytest.fixture(scope="session")
def skip_or_fail():
    """A function to call with the reason when a test dependency is missing. It skips the test, or fails it in CI."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def shared(skip_or_fail):
    """The directory of real Wikipedia, Wikidata and QA files, which is kept outside the project."""
    directory = Path(os.environ.get("ACQAD_SHARED", ROOT.parent / "shared"))
    if not (directory / "data").is_dir():
        skip_or_fail("the real test data is missing; set ACQAD_SHARED to its directory")
    return directory


@pytest.fixture(scope="session")
def cli():
    """Run `acqad`, and assert that it exits with `status`. An option other than `cwd` selects a subprocess."""

    def run_command(*args, status=0, **options):
        run = run_in_process if options.keys() <= {"cwd"} else run_in_subprocess
        result = run(list(map(str, args)), **options)
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == status, result.stderr + result.stdout[-2000:]
        return result

    return run_command


@pytest.fixture(scope="session")
def write_once(cli, run_directory):
    """A function that runs a command once for all test processes, and returns its output directory."""

    def write_output(name, *args):
        output_directory = run_directory / name
        with filelock.FileLock(run_directory / f"{name}.lock"):
            if not output_directory.exists():
                cli(*args, "--out", output_directory)
        return output_directory

    return write_output


@pytest.fixture(scope="session")
def starter_graph(run_directory, _isolate_cache):
    """The cached graph, which the commands without `--graph` use too."""
    with filelock.FileLock(run_directory / "starter.lock"), open_starter_graph() as graph:
        return graph.path


@pytest.fixture(scope="session")
def real_graph(write_once, shared):
    return write_once("real/graph", "build", *(shared / "data" / name for name in REAL_SAMPLE))


@pytest.fixture(scope="session")
def dataset(write_once, starter_graph):
    """A dataset of 600 questions from the starter wiki."""
    return write_once("small/dataset", "generate", "--graph", starter_graph, "--size", 600)


@pytest.fixture(scope="session")
def starter_dataset(write_once, starter_graph):
    return write_once("starter/dataset", "generate", "--graph", starter_graph, "--size", 10_000)


@pytest.fixture(scope="session")
def real_dataset(write_once, real_graph):
    return write_once("real/dataset", "generate", "--graph", real_graph, "--size", 10_000)
