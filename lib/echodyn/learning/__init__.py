"""Training and scoring: ridge regression, online rules, value functions and recurrent networks."""
