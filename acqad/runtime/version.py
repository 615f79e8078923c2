"""The version of acqad. The build backend reads it here, and a run saves the time of finding the package's metadata."""

__version__ = "0.1.0"
