# Recurrent networks whose every weight is trained, for comparison with reservoirs.

ensemble("recurrent/structure", "theory.members")
ensemble("recurrent/gradients", "theory.members", config=["theory.gradients"])
experiment("recurrent/costs", config=["theory.gradients"])
ensemble("recurrent/training", "theory.members", config=["theory.training"])

figure("recurrent/supp_gradients", reads=["recurrent/gradients.csv", "recurrent/costs.csv"])
figure("recurrent/supp_trained_networks", reads=["recurrent/training.csv"])
