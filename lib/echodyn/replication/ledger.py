"""The ledger of claims, ``config/claims.yaml``."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, Self

import yaml
from pydantic import model_validator

from echodyn.replication.validation import InvalidSettings, Section, validate

VERDICTS = ("holds", "fragile", "corrected", "fails")
CHAPTERS = {
    "chapter_1": "1. Introduction",
    "chapter_2": "2. Computational methods",
    "chapter_3": "3. Generalised synchronisation",
    "chapter_4": "4. Embeddings",
    "chapter_5": "5. Universal approximation",
    "chapter_6": "6. Stochastic systems and value learning",
    "chapter_7": "7. Partial differential equations",
    "chapter_8": "8. Continuous time",
    "recurrent": "Trained recurrent networks (not in the thesis)",
    "beyond": "Past the thesis's settings (ours)",
    "other": "Other claims",
}


def chapter_of(section: str) -> str:
    """The key in `CHAPTERS` for a section such as "2.3.2" or "beyond"."""
    return next(key for key in (f"chapter_{section.partition('.')[0]}", section, "other") if key in CHAPTERS)


def verdict_counts(sections_and_verdicts: Iterable[tuple[str, str]]) -> dict[str, int]:
    """How many of the thesis's own claims have each verdict."""
    counts = Counter(verdict for section, verdict in sections_and_verdicts if chapter_of(section).startswith("chapter"))
    return {verdict: counts[verdict] for verdict in VERDICTS}


class Check(Section):
    """A statement with its test. `measure` and `criterion` are expressions in the columns of a result table."""

    statement: str
    measure: str
    criterion: str


class Claim(Check):
    """One entry; ``config/README.md`` explains the keys."""

    id: str
    section: str
    quantity: str
    source: str
    expected: Literal["holds", "fragile", "corrected", "fails"]
    printed: str = ""
    figure: str = ""
    where: str = ""
    readings: str = ""
    finding: str = ""
    note: str = ""
    correction: Check | None = None
    refutation: Check | None = None
    control: Check | None = None

    @model_validator(mode="after")
    def _measures_both_forms(self) -> Self:
        if self.expected == "corrected" and not self.correction:
            raise ValueError(f"{self.id} expects the verdict corrected, so it needs a correction")
        return self

    @property
    def tables(self) -> list[str]:
        return [self.source, *filter(None, [self.readings])]


class Ledger(Section):
    claims: list[Claim]

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        if repeated := [name for name, times in Counter(claim.id for claim in self.claims).items() if times > 1]:
            raise ValueError(f"the id {repeated[0]} is used twice")
        return self


def load_ledger(path: Path) -> list[Claim]:
    # The base loader leaves every value as text, so that section 4.10 does not become 4.1.
    try:
        entries = yaml.load(path.read_text(encoding="utf-8"), yaml.CBaseLoader)
    except yaml.YAMLError as error:
        raise InvalidSettings(f"{path.name} is not valid YAML: {error}") from None
    return validate(Ledger, {"claims": entries}, path.name).claims
