from .invariants.complexes import (
    cech_filtration as cech_filtration,
    complex_at as complex_at,
    rips_filtration as rips_filtration,
)
from .invariants.fixed_points import FixedPoint as FixedPoint, fixed_point as fixed_point
from .invariants.homology import (
    barcode as barcode,
    betti_numbers as betti_numbers,
    boundary_matrix as boundary_matrix,
    persistent_betti as persistent_betti,
)
from .invariants.lyapunov import (
    LyapunovSpectrum as LyapunovSpectrum,
    kaplan_yorke_dimension as kaplan_yorke_dimension,
    lyapunov_spectrum as lyapunov_spectrum,
)
from .invariants.maps import Map as Map
from .invariants.persistence import (
    bar_gap as bar_gap,
    persistence_diagrams as persistence_diagrams,
    principal_axes as principal_axes,
)
from .invariants.synchronisation import (
    contraction_coefficient as contraction_coefficient,
    echo_index as echo_index,
    state_spread as state_spread,
)
from .learning.ridge import LeastSquares as LeastSquares, ridge_regression as ridge_regression
from .learning.scores import (
    continuations as continuations,
    mismatch as mismatch,
    nrmse as nrmse,
    valid_steps as valid_steps,
)
from .learning.training import train as train, training_blocks as training_blocks
from .pde.dirichlet import solve_dirichlet as solve_dirichlet
from .pde.domains import sample_ball as sample_ball
from .pde.features import RandomFeatures as RandomFeatures, random_features as random_features
from .reservoirs.esn import ESN as ESN
from .reservoirs.reservoir import Reservoir as Reservoir
from .reservoirs.weights import (
    dense_reservoir as dense_reservoir,
    sparse_reservoir as sparse_reservoir,
    spectral_radius as spectral_radius,
)
from .systems.classic import henon as henon, lorenz as lorenz, rossler as rossler, sprott_jerk as sprott_jerk
from .systems.polynomial import PolynomialSystem as PolynomialSystem
from .systems.reservoir_maps import (
    bistable_tanh as bistable_tanh,
    polar_power as polar_power,
    respond as respond,
    signed_power as signed_power,
)
from .systems.rotations import rotation as rotation
