# Chapter 8: synchronisation in continuous time.

ensemble("chapter_8/continuous", "theory.members", config=["theory.continuous", "theory.embeddings.angles"])

figure("chapter_8/supp_continuous_time", reads=["chapter_8/continuous.csv"])
