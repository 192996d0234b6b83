"""The whole config."""

from typing import Annotated, Any, Literal

from pydantic import Field

from echodyn.replication.validation import Section, validate
from workflow.schemas.beyond import Beyond
from workflow.schemas.kinds import Members, Positive, Seed, with_numbers
from workflow.schemas.theory import Theory
from workflow.schemas.thesis import Thesis


class Series(Section):
    file: str
    column: str | int | list[str | int] | None = None
    time: str | int | None = None
    dt: Positive | None = None
    missing: str | float | list[str | float] | None = None
    decimal: Literal[".", ","] | None = None
    sheet: str | None = None


class Config(Thesis):
    seed: Seed
    batch_size: Members
    series: dict[Annotated[str, Field(pattern=r"^[A-Za-z0-9_]+$")], Series]
    theory: Theory
    beyond: Beyond


def checked_config(config: dict[str, Any]) -> dict[str, Any]:
    """The config with its numbers read, and each section that has a schema checked against it."""
    known = {key: value for key, value in config.items() if key in Config.model_fields}
    others = {key: with_numbers(value) for key, value in config.items() if key not in known}
    return validate(Config, known, "The config").model_dump(mode="json") | others
