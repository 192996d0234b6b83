# Chapter 4: linear reservoirs that embed.

ENSEMBLES["chapter_4/torus"] = batches(config["theory"]["members"])
ENSEMBLES["chapter_4/conditions"] = batches(config["theory"]["members"])
ENSEMBLES["chapter_4/lemmas"] = batches(config["theory"]["members"])


rule chapter_4_torus:
    """Whether a random linear reservoir embeds a rotation of the torus, beside three controls (§4.2)."""
    input:
        records=RECORDS,
    output:
        table="results/batches/chapter_4/torus/{members}.csv",
    log:
        "logs/chapter_4_torus/{members}.log",
    params:
        **job(
            "scripts/chapter_4/torus.py",
            settings=[
                "seed",
                "theory.embeddings.size",
                "theory.embeddings.radius",
                "theory.embeddings.angles",
                "theory.embeddings.grid",
            ],
        ),
    shell:
        RUN


rule chapter_4_conditions:
    """Conditions (B) to (D) of Theorem 4.2.1, and a linear reservoir on the Lorenz attractor (§4.2, §4.4)."""
    input:
        records=RECORDS,
        trajectory="results/lorenz/trajectory.npz",
        reference="results/lorenz/reference.npz",
    output:
        table="results/batches/chapter_4/conditions/{members}.csv",
    log:
        "logs/chapter_4_conditions/{members}.log",
    params:
        **job(
            "scripts/chapter_4/conditions.py",
            settings=[
                "seed",
                "theory.embeddings.size",
                "theory.embeddings.radius",
                "theory.embeddings.lorenz_radii",
                "theory.embeddings.krylov_sizes",
                "lorenz",
            ],
        ),
    shell:
        RUN


rule chapter_4_lemmas:
    """The lemmas of linear algebra in the proof of the embedding theorem (§4.4)."""
    input:
        records=RECORDS,
    output:
        table="results/batches/chapter_4/lemmas/{members}.csv",
    log:
        "logs/chapter_4_lemmas/{members}.log",
    params:
        **job("scripts/chapter_4/lemmas.py", settings=["seed", "theory.embeddings.size"]),
    shell:
        RUN


rule supp_embeddings:
    """When a linear reservoir embeds (§4.2, §4.4)."""
    input:
        records=RECORDS,
        torus="results/chapter_4/torus.csv",
        conditions="results/chapter_4/conditions.csv",
    output:
        **figure("supp_embeddings", "chapter_4"),
    log:
        "logs/supp_embeddings.log",
    params:
        **job("scripts/chapter_4/supp_embeddings.py"),
    shell:
        RUN
