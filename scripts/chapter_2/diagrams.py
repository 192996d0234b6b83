"""The H₁ diagrams of the shown realisation's driven and autonomous states, for Fig 2-8."""

from scripts.ensembles.diagrams import loop_diagrams, settled
from scripts.ensembles.member import shown_member

from echodyn.replication.job import Job


def main(job: Job) -> None:
    member, _, note = shown_member(job, "chapter_2")
    homology = job.config.homology
    clouds = {
        "driven": settled(member.reservoir.drive(member.xi[: homology.transient + homology.points]), homology),
        "autonomous": member.forecaster.free_run(member.state_at(job.config.start), homology.points),
    }
    diagrams = {
        f"{name}_{distance}": diagram
        for name, cloud in clouds.items()
        for distance, diagram in loop_diagrams(cloud, homology).items()
    }
    job.save_arrays(note=note, window=homology.window, **diagrams)
