"""Random-feature solvers for linear partial differential equations."""
