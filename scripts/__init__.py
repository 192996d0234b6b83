"""One module for each rule of the workflow, with a function ``main(job)``."""

from pathlib import Path

PROJECT = Path(__file__).parents[1]
