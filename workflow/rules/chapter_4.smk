# Chapter 4: linear reservoirs that embed.

ensemble("chapter_4/torus", "theory.members", config=["theory.embeddings"])
ensemble("chapter_4/conditions", "theory.members", config=["theory.embeddings", "lorenz"], reads=[TRAJECTORY])

figure("chapter_4/supp_embeddings", reads=["chapter_4/torus.csv", "chapter_4/conditions.csv"])
