import pytest

from projects import ROOT, SMALL, copy_project, snakemake


@pytest.fixture(scope="session")
def full_results():
    """The project's own results at the thesis's size, built first if they are missing or stale."""
    snakemake(ROOT, "report", cores="all")
    return ROOT / "results"


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """A copy of the project with everything built at toy size. Tests leave it up to date."""
    folder = copy_project(tmp_path_factory.mktemp("small") / "a project")
    snakemake(folder, "report", *SMALL)
    return folder


@pytest.fixture
def project(tmp_path):
    return copy_project(tmp_path / "project")
