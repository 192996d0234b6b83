# Chapter 6: random inputs and value learning.

ensemble("chapter_6/isomorphism", "theory.members", config=["theory.embeddings.size"])
ensemble("chapter_6/supervised", "theory.members", config=["theory.supervised", "theory.renewal"])
ensemble("chapter_6/bellman", "theory.members", config=["theory.bellman", "theory.small_esn"])

figure("chapter_6/supp_random_inputs", reads=["chapter_6/supervised.csv"])
figure("chapter_6/supp_bellman_bias", reads=["chapter_6/bellman.csv"])
