import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from echodyn.replication import results
from echodyn.replication.ledger import Check, load_ledger
from echodyn.replication.verdicts import judge, wilson_interval
from projects import ROOT, replace_once, snakemake

CLAIMS = {claim.id: claim for claim in load_ledger(ROOT / "config/claims.yaml")}


@pytest.mark.parametrize("name", CLAIMS)
def test_claim(full_results, name):
    row = results.read(full_results / "claims.csv").set_index("id").loc[name]
    assert row.verdict == CLAIMS[name].expected, f"measured {row.measured}; criterion {row.criterion}"


FAULTS = {
    "a wrong Lorenz parameter": ("lib/echodyn/systems/classic.py", '"z": -beta}', '"z": -2.6}', "sprott-spectrum"),
    "a Jacobian without the feedback term": (
        "lib/echodyn/reservoirs/kernels.py",
        "            backwards = (",
        "            for lane in range(int(has_state), LANES): feedback[lane] = 0.0\n            backwards = (",
        "fixed-point-found",
    ),
    "the printed Laplacian": ("lib/echodyn/pde/features.py", "2 * curvature * f", "2 * f", "laplacian-formula"),
    "a target shifted by one step": (
        "scripts/ensembles/member.py",
        "[xi[1:], zeta",
        "[xi[:-1], zeta",
        "next-step-fit-sparse",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_turns_its_claim_red(project, fault):
    path, old, new, name = FAULTS[fault]
    claim = CLAIMS[name]

    def is_as_expected():
        snakemake(project, f"results/{claim.source}", "--config", "chapter_2={members: 5}", "chapter_7={members: 5}")
        return judge(claim, lambda table: results.read(project / "results" / table))["ok"]

    assert is_as_expected()
    replace_once(project / path, old, new)
    assert not is_as_expected()


def check(criterion):
    return Check(statement="", measure="x", criterion=criterion)


@pytest.mark.parametrize(
    ("values", "extra", "verdict"),
    [
        ([1] * 8 + [0] * 2, {}, "holds"),
        ([1] * 7 + [0] * 3, {}, "fragile"),
        ([0] * 10, {}, "fragile"),
        ([0] * 10, {"correction": check("x == 0")}, "corrected"),
        ([0] * 5 + [1] * 5, {"correction": check("x < 2")}, "fragile"),
        ([0] * 10, {"refutation": check("x == 0")}, "fails"),
        ([0], {}, "fails"),
        ([0], {"correction": check("x == 5")}, "fails"),
        ([1] * 9 + [np.nan], {}, "unmeasured"),
        ([1] * 10, {"criterion": "y > 0"}, "unmeasured"),
        ([1] * 10, {"control": check("x == 0")}, "unmeasured"),
        ([], {}, "unmeasured"),
    ],
)
def test_verdicts(values, extra, verdict):
    table = pd.DataFrame({"x": values} | ({"member": range(len(values))} if len(values) > 1 else {}))
    row = judge(
        CLAIMS["zeta-from-xi"].model_copy(update={"measure": "x", "criterion": "x == 1"} | extra), lambda _: table
    )
    assert (row["verdict"], row["ok"]) == (verdict, verdict == "holds")


@pytest.mark.parametrize(("passed", "total"), [(0, 10), (14, 32), (64, 64)])
def test_the_interval_matches_scipy(passed, total):
    assert wilson_interval(passed, total) == pytest.approx(
        tuple(binomtest(passed, total).proportion_ci(method="wilson")), abs=1e-6
    )


def test_every_fragile_claim_is_measured_under_other_readings():
    assert all(claim.readings for claim in CLAIMS.values() if claim.expected == "fragile")
