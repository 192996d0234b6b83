"""The data of Figs 1-2 to 1-4, from the realisation that they show."""

from echodyn.forecasting.scores import nrmse
from echodyn.replication.archives.chapter_1 import Showcase
from echodyn.replication.archives.lorenz import Trajectory
from echodyn.replication.experiments.networks import choose_shown, train_member
from echodyn.replication.job import Job
from echodyn.topology.projection import principal_axes


def main(job: Job) -> None:
    esn = job.config.chapter_1.esn
    lorenz = job.read_archive("trajectory", Trajectory)
    shown = choose_shown(job.read_table("runs"))
    member = train_member(esn, lorenz, job.rng("chapter_1", shown.number))

    xi = lorenz.points[: esn.training_steps, 0]
    zeta = lorenz.points[: esn.training_steps, 2]
    states = member.reservoir.drive(xi)[esn.washout :]
    zeta_fit = states @ member.observer.W
    axes = principal_axes(states)

    start = job.config.free_run.start
    steps = job.config.free_run.steps
    state = member.state_at(start)
    showcase = Showcase(
        note=shown.note,
        dt=lorenz.dt,
        washout=esn.washout,
        xi=xi,
        zeta=zeta,
        zeta_fit=zeta_fit,
        zeta_nrmse=nrmse(zeta_fit, zeta[esn.washout :]),
        driven=states @ axes,
        autonomous=member.forecaster.free_run(state, steps) @ axes,
        start=start,
        forecast=member.forecaster.forecast(state, steps),
        truth=member.xi[start : start + steps],
    )
    job.write_archive("showcase", showcase)
