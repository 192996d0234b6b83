"""The ledger is complete, and every one of its verdicts can fail."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pytest

from echodyn.pde.features import RandomFeatures
from echodyn.readouts import online, training
from echodyn.replication.archives.lorenz import Reference
from echodyn.replication.experiments import lorenz
from echodyn.replication.job import Files, Job
from echodyn.replication.judging.survey import load_survey, surveyed
from echodyn.replication.judging.tallies import Tables
from echodyn.replication.judging.verdicts import judge
from echodyn.replication.ledger import UNRELIABLE, load_ledger, load_theorems
from echodyn.replication.results import read_archive, read_table
from echodyn.replication.runner import load_script
from echodyn.replication.seals import seal
from echodyn.replication.settings.config import Config
from echodyn.replication.settings.loading import checked_config
from echodyn.reservoirs.esn import ESN
from projects import ROOT

LEDGER = load_ledger(ROOT / "config/claims.yaml")
CLAIMS = {claim.id: claim for claim in LEDGER}
SURVEY = load_survey(ROOT / "config/survey.csv")
TABLES = sorted({table for claim in LEDGER for table in claim.tables})
SPROTT = np.array([0.9056, 0, -14.5723])
# The columns that say which row it is, and measure nothing.
KEYS = ["member", "scale", "ridge", "configured"]


def test_every_numbered_result_is_listed_once():
    results = [entry.result for entry in load_theorems(ROOT / "config/theorems.yaml", LEDGER)]
    assert len(results) == len(set(results)) == 68


def test_every_statement_of_the_thesis_has_its_test_in_words():
    assert not [claim.id for claim in LEDGER if claim.whose == "thesis" and not claim.test]


@pytest.mark.parametrize("name", [claim.id for claim in LEDGER if claim.expected in UNRELIABLE])
def test_an_unreliable_claim_has_a_share_a_premise_and_other_settings(name):
    claim = CLAIMS[name]
    assert surveyed(claim, SURVEY)["printed"].share < 0.8
    assert claim.premise
    assert claim.readings
    assert claim.map or claim.expected != "fragile"


def test_the_survey_was_counted_with_the_ledgers_criteria():
    assert not [row.claim for row in SURVEY if row.criterion != CLAIMS[row.claim].criterion]


@pytest.mark.slow
def test_every_verdict_is_the_expected_one(full_results):
    claims = read_table(full_results / "claims.csv")
    assert list(claims.id) == list(CLAIMS)
    assert claims.ok.all(), claims[~claims.ok][["id", "verdict", "measured", "problem"]].to_string()


# Spoilt tables


def spoilt(table, junk):
    """The table with junk for every number that was measured, and every yes turned to no."""
    measured = table.drop(columns=KEYS, errors="ignore")
    numbers = {name: junk(len(table)) for name in measured.select_dtypes("number")}
    flags = dict.fromkeys(measured.select_dtypes(bool), False)
    return pd.DataFrame(dict(table.items()) | numbers | flags)


def judged(results, claims, **replaced):
    exponents = read_archive(results / "lorenz/reference.npz", Reference).exponents
    tables = Tables(lambda name: replaced[name] if name in replaced else read_table(results / name), exponents)
    return [judge(claim, LEDGER, tables, SURVEY) for claim in claims]


def readers(name):
    return [
        claim for claim in LEDGER if name in claim.tables or (claim.premise and CLAIMS[claim.premise].source == name)
    ]


def assert_that_junk_fails(results, name, junk, claims):
    table = spoilt(read_table(results / name), junk)
    for judgement in judged(results, claims, **{name: table}):
        assert not judgement.ok, judgement.claim.id
        # Junk must be judged false, not merely unreadable. Only a claim that picks its rows can be left with none.
        assert judgement.verdict != "unmeasured" or judgement.claim.where, judgement.claim.id


@pytest.mark.parametrize("name", TABLES)
def test_a_spoilt_table_fails_every_claim_that_reads_it(small_claims, name):
    assert_that_junk_fails(small_claims / "results", name, lambda rows: np.full(rows, 1234.5), readers(name))


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLES)
def test_it_does_so_at_full_size_where_all_of_them_pass(full_results, name):
    assert all(judgement.ok for judgement in judged(full_results, readers(name)))
    assert_that_junk_fails(full_results, name, lambda rows: np.full(rows, 1234.5), readers(name))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["zeros", "uniform", "normal"])
def test_no_junk_passes_for_a_claim_about_a_network(full_results, kind):
    rng = np.random.default_rng(0)
    junk = {"zeros": np.zeros, "uniform": rng.random, "normal": rng.standard_normal}[kind]
    for claim in [*(claim for claim in LEDGER if claim.expected in UNRELIABLE), CLAIMS["lyapunov-third-missed"]]:
        assert_that_junk_fails(full_results, claim.source, junk, [claim])


# Planted faults


@pytest.fixture(scope="module")
def run_script(tmp_path_factory):
    """Run a script in this process, with changes to the default config, and return the path of its table.

    Whatever it writes is an input of later scripts, under the script's name for a table and its own for an archive.
    """
    folder = tmp_path_factory.mktemp("scripts")
    inputs = Files()

    def run(script, changes, **wildcards):
        path = ROOT / "scripts" / script
        table = inputs[path.stem] = folder / f"{path.stem}.csv"
        archives = {name: folder / f"{name}.npz" for name in ("trajectory", "reference", "readouts")}
        inputs.update(archives)
        config = Config.model_validate(checked_config(changes))
        load_script(path)(Job(config, inputs, Files(archives, table=table), {"members": "0-4", **wildcards}, {}))
        for written in folder.glob("[!.]*.*"):
            seal(written, folder)
        return table

    run("lorenz/trajectory.py", {})
    run("lorenz/reference.py", {})
    return run


def wrong_beta(patch):
    sound = lorenz.lorenz
    patch.setattr(lorenz, "lorenz", lambda sigma, rho, beta, *rest: sound(sigma, rho, 2.6, *rest))


def jacobian_without_feedback(patch):
    def faulty(esn, state):
        """The right slopes of tanh, times A alone."""
        return (1 - esn.step(state) ** 2)[:, None] * (esn.reservoir.A @ np.eye(len(state)))

    patch.setattr(ESN, "jacobian", faulty)


def targets_a_step_late(patch):
    sound = training.training_blocks

    def faulty(reservoir, inputs, targets, washout):
        return sound(reservoir, inputs, np.roll(targets, 1, axis=0), washout)

    patch.setattr(training, "training_blocks", faulty)


def laplacian_without_its_factor(patch):
    sound = RandomFeatures.differentiate

    def faulty(features, *arguments, **options):
        return sound(features, *arguments, **options) / (features.C**2).sum(axis=1)

    patch.setattr(RandomFeatures, "differentiate", faulty)


def online_rule_without_its_ridge(patch):
    sound = online.online_weights
    patch.setattr(online, "online_weights", lambda *arguments, ridge, **options: sound(*arguments, **options))


@dataclass
class Experiment:
    scripts: list
    changes: dict
    wildcards: dict = field(default_factory=dict)


BRIEF_SCORES = {"spectrum": {"steps": 200}, "scoring": {"starts": 4}, "free_run": {"long_steps": 4000}}
NETWORKS = Experiment(
    ["networks/runs.py", "networks/spectra.py", "networks/scores.py"], BRIEF_SCORES, {"chapter": "chapter_2"}
)
DISC = Experiment(["chapter_7/ensemble.py"], {"chapter_7": {"large": {"size": 80, "interior": 80, "boundary": 80}}})
ONLINE = Experiment(["chapter_5/online.py"], {"theory": {"online": {"steps": 50_000}}})
INVARIANTS = Experiment(["lorenz/invariants.py"], {"lorenz_check": {"steps": 1000}})


def verdicts(run_script, experiment, names):
    *_, path = [run_script(script, experiment.changes, **experiment.wildcards) for script in experiment.scripts]
    tables = Tables(lambda name: read_table(path), SPROTT)
    # Only the experiment's own table is made, so each claim is judged without the others that it names.
    claims = [CLAIMS[name].model_copy(update={"readings": "", "map": ""}) for name in names]
    return {claim.id: judge(claim, LEDGER, tables, SURVEY).verdict for claim in claims}


@pytest.mark.parametrize(
    ("plant", "experiment", "name"),
    [
        pytest.param(wrong_beta, INVARIANTS, "lorenz-equilibrium", marks=pytest.mark.slow),
        (jacobian_without_feedback, NETWORKS, "fixed-point-found"),
        (targets_a_step_late, NETWORKS, "next-step-fit-sparse"),
        (laplacian_without_its_factor, DISC, "laplacian-formula"),
        (online_rule_without_its_ridge, ONLINE, "constant-step-mean"),
    ],
)
def test_a_planted_fault_makes_its_claim_fail(run_script, monkeypatch, plant, experiment, name):
    assert verdicts(run_script, experiment, [name]) == {name: CLAIMS[name].expected}
    plant(monkeypatch)
    assert verdicts(run_script, experiment, [name]) == {name: "fails"}


def test_a_network_that_learns_nothing_fails_every_claim_about_it(run_script):
    about_it = [claim for claim in LEDGER if claim.source in ("chapter_2/ensemble.csv", "chapter_2/loops.csv")]
    broken = Experiment(NETWORKS.scripts, BRIEF_SCORES | {"chapter_2": {"esn": {"ridge": 1e9}}}, NETWORKS.wildcards)
    names = [claim.id for claim in about_it if claim.source == "chapter_2/ensemble.csv"]
    assert set(verdicts(run_script, broken, names).values()) == {"fails"}
    assert all("next-step-fit-sparse" in (claim.id, claim.premise) for claim in about_it)


@pytest.mark.slow
def test_the_readmes_cure_makes_the_fragile_claims_of_chapter_2_hold(run_script):
    assert "--config 'chapter_2={esn: {scale: 0.3, ridge: 1e-12}}'" in (ROOT / "README.md").read_text()
    changes = {"chapter_2": {"esn": {"scale": 0.3, "ridge": 1e-12}}}
    cured = Experiment(NETWORKS.scripts, changes, {"chapter": "chapter_2", "members": "0-31"})
    names = [claim.id for claim in LEDGER if claim.map == "chapter_2/map.csv"]
    found = verdicts(run_script, cured, [*names, "lyapunov-third-missed"])
    assert found.pop("lyapunov-third-missed") != "holds"
    assert set(found.values()) == {"holds"}
