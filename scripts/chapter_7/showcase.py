"""The first realisation of the small or the large run of section 7.3.2, on the mesh of Fig 7-1."""

from scripts.chapter_7.disc import rms_error, solve_run

from echodyn.replication.job import Job


def main(job: Job) -> None:
    run, exact = job.config[job.config.run], job.read("chapter_7/exact.npz")
    solution, interior, boundary = solve_run(job, run, member=0)
    values = solution(exact.points.reshape(-1, 2)).reshape(exact.values.shape)
    job.save_arrays(
        points=exact.points,
        values=values,
        errors=values - exact.values,
        interior=interior,
        boundary=boundary,
        rms_error=rms_error(job, solution),
        size=run.size,
        ridge=run.ridge,
    )
