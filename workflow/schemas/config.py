"""The whole config."""

from typing import Any

from echodyn.replication.validation import validate
from workflow.schemas.beyond import Beyond
from workflow.schemas.kinds import Members, Seed
from workflow.schemas.theory import Theory
from workflow.schemas.thesis import Thesis


class Config(Thesis):
    seed: Seed
    batch_size: Members
    series: dict[str, Any]
    theory: Theory
    beyond: Beyond


def checked_config(config: dict[str, Any]) -> dict[str, Any]:
    """The sections that have a schema, checked and with their numbers read."""
    known = {key: value for key, value in config.items() if key in Config.model_fields}
    return validate(Config, known, "The config").model_dump(mode="json")
