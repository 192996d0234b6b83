"""The H₁ diagrams of the shown realisation's driven and autonomous states, for Fig 2-8."""

from echodyn.replication.archives.chapter_2 import StateDiagrams
from echodyn.replication.archives.lorenz import Trajectory
from echodyn.replication.experiments.loops import euclidean_diagram, settled, window_diagram
from echodyn.replication.experiments.networks import choose_shown, train_member
from echodyn.replication.job import Job


def main(job: Job) -> None:
    homology = job.config.homology
    lorenz = job.read_archive("trajectory", Trajectory)
    shown = choose_shown(job.read_table("runs"))
    member = train_member(job.config.chapter_2.esn, lorenz, job.rng("chapter_2", shown.number))

    driven = settled(member.reservoir.drive(member.xi[: homology.transient + homology.points]), homology)
    autonomous = member.forecaster.free_run(member.state_at(job.config.free_run.start), homology.points)
    diagrams = StateDiagrams(
        note=shown.note,
        window=homology.window,
        driven_euclidean=euclidean_diagram(driven, homology),
        driven_window=window_diagram(driven, homology),
        autonomous_euclidean=euclidean_diagram(autonomous, homology),
        autonomous_window=window_diagram(autonomous, homology),
    )
    job.write_archive("diagrams", diagrams)
