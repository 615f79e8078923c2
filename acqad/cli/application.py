"""The Typer application."""

import importlib
import sys
from collections.abc import Iterable
from typing import Annotated

import typer

from acqad.runtime.version import __version__

COMMAND_NAMES = (
    *("fetch", "build", "generate", "validate", "export", "report", "explain", "evaluate"),
    *("queries", "sparql", "inspect", "retrieve", "filter", "translate", "train", "predict"),
)
"""Each is a module of this package, with a `register` function."""


def run_application(arguments: list[str]) -> None:
    """Run the command line `arguments`. If they name a command, no other command is imported."""
    if not arguments or "--help" in arguments:
        _import_help_formatter()
    requested_names = [name for name in arguments[:1] if name in COMMAND_NAMES]
    create_application(requested_names or COMMAND_NAMES)(arguments, prog_name="acqad")


def create_application(command_names: Iterable[str] = COMMAND_NAMES) -> typer.Typer:
    app = typer.Typer(
        help="Make Arabic multi-hop question-answering datasets from Wikipedia infoboxes and Wikidata.\n\n"
        "Example: acqad generate --size 1000 --out out/dataset",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(_declare_global_options)
    for name in command_names:
        importlib.import_module(f"acqad.cli.{name}").register(app)
    return app


def _import_help_formatter() -> None:
    """Import it lazily: its Markdown and traceback renderers are unused, and would take a third of the run time."""
    previous_mode = sys.get_lazy_imports()
    sys.set_lazy_imports("all")
    try:
        importlib.import_module("typer.rich_utils")
    finally:
        sys.set_lazy_imports(previous_mode)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        print(f"acqad {__version__}")
        raise typer.Exit


def _declare_global_options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    pass
