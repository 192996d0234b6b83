# Every parameter of the workflow. Section numbers are the thesis's; docs/findings.md explains each "reading",
# a value that the text leaves open.

seed: 2021 # The master seed, from which every random stream is derived.
batch_size: 16 # Realisations in one job of an ensemble. No result depends on it.

# Your own series, analysed into results/series/<name>/: see docs/own-data.md.
series: {}

# Chapters 1 and 2 on your own equations, into results/studies/<name>/: see docs/studies.md.
studies: {}

lorenz: # 1.2 and 1.3.1
  sigma: 10
  rho: 28
  beta: 2.6666666666666665
  dt: 0.01 # τ
  substeps: 10 # Runge–Kutta steps for each sample (a reading).
  start: [0, 1, 1.05]
  steps: 33000 # The training span, then held-out data.

lorenz_check: # 2.2
  published_spectrum: [0.9056, 0, -14.5723] # Sprott's, as the thesis quotes it for σ = 10, ρ = 28 and β = 8/3.
  steps: 500000 # For our own estimate, which is the reference under other parameters.

shown_steps: 4000 # The length of Figs 1-1 and 1-2.

scoring: # Forecasts are scored on the end of the trajectory, which no network is trained on.
  held_out_steps: 12000
  starts: 24
  horizon: 1200
  threshold: 0.4 # A forecast is valid until its error exceeds this many standard deviations.
  lyapunov_exponent: null # Converts valid steps to Lyapunov times. With null it is the system's own: here 0.9056.

free_run: # 1.3.3
  start: 4000 # t = 40
  steps: 4000
  long_steps: 16000 # The run whose statistics choose the member that a figure shows.
  # A run keeps the attractor if it stays below this size, and its second half has nearly the data's
  # spread and changes wing this often.
  largest: null # With null it is a quarter above the data's largest size, rounded up: here 25.
  spread_tolerance: 0.3
  wing_changes: 3

spectrum: # 2.2
  exponents: 7
  steps: 10000

homology: # 2.3.3
  transient: 2000 # The orbit's first 20 time units spiral inside one wing and would fill its hole.
  points: 18000
  landmarks: 500
  window: 20 # Steps stacked in the trajectory-window distance.
  components: 12 # Principal components of the states kept in that distance.

chapter_1:
  members: 32
  esn: # 1.3.1
    kind: dense
    size: 300
    scale: 1 # The 2-norm of A.
    entries: signed # A is drawn from U[−1, 1]; "positive" is U[0, 1] (a reading).
    input_scale: 0.05
    bias_scale: 0.05
    ridge: 1e-9
    training_steps: 20000
    washout: 200 # A reading.
    standardise: false # Whether ξ is divided by its standard deviation (a reading).
  reading_members: 16
  readings: # Other ways to read the text, each as its changes to the network above.
    positive_entries: {entries: positive}
    no_bias: {bias_scale: 0}
    scaled_input: {standardise: true}
    short_training: {training_steps: 4000}
  loop_members: 8
  # The grid on which a cure for each fragile claim is sought. The network's own scale and ridge are added to it.
  map: {members: 16, scales: [0.3, 0.6, 1], ridges: [1e-15, 1e-12, 1e-9, 1e-6, 1e-3]}
  ridge_formula: {members: 20, rows: 200, features: 10, ridge: 0.1} # Eq. 1.4

chapter_2:
  members: 64
  esn: # The start of chapter 2
    kind: sparse
    size: 300
    scale: 1 # The spectral radius of A.
    degree: 6
    input_scale: 0.1
    bias_scale: 0.1
    ridge: 1e-6
    training_steps: 20000 # A reading.
    washout: 200
    standardise: false
  reading_members: 32
  readings:
    no_bias: {bias_scale: 0}
    scaled_input: {standardise: true}
    short_training: {training_steps: 4000}
  loop_members: 8
  map: {members: 20, scales: [0.1, 0.3, 0.6, 1], ridges: [1e-15, 1e-12, 1e-9, 1e-6]}
  complexes: # 2.3.2
    two_holes_epsilon: 1.25 # Fig 2-4
    triangle_epsilons: [0.8, 1.07, 1.3] # Fig 2-5
  clouds: {members: 40, points: 16, pixels: 500} # Random clouds for Algorithm 2 and the two lemmas.

chapter_3:
  bistable: # 3.4
    gain: 2
    amplitude: 0.5
    period: 100 # ε = 2π/period
    control_amplitude: 0.6 # Past the amplitude at which the two synchronisations merge.
  boxes: # 3.6, example 1
    alpha: 0.9
    strength: 0.009 # λ
    k: 0.1
    half_width: 0.1
    burn_in: 2000 # t = 20
    steps: 4000
  polar: # 3.6, examples 2 to 4
    amplitude: 0.2
    period: 100
    delta: 1
    portrait_delta: 0.35 # δ in Fig 3-7, which the text does not give.

chapter_7: # 7.3
  members: 16
  disc:
    frequency: 4 # h(θ) = cos 4θ
    weight_scale: 0.05
    test_points: 2000
  small: {size: 50, interior: 50, boundary: 50, ridge: 1e-6}
  large: {size: 500, interior: 500, boundary: 500, ridge: 0}

theory: # Results that the thesis proves and does not draw.
  members: 10
  echo_states: {size: 50, norm: 0.9, control_norm: 6, steps: 300} # 3.2
  embeddings: # 4.2
    size: 7
    radius: 0.9
    angles: [1.0, 1.4142135623730951] # The rotation of the torus.
    grid: 40
    lorenz_radii: null # Either side of the bound exp(τλ₃), here 0.864. With null they follow it: here 0.695 and 0.903.
    krylov_sizes: [7, 15, 30, 50, 100]
  small_esn: {size: 20, norm: 0.9} # Chapters 5 and 6; C and b are drawn from U[−1, 1].
  approximation: {sizes: [40, 80, 160, 320], scale: 2, points: 2000} # 5.1.4
  least_squares: {ridge: 0.01, lengths: [1000, 3000, 10000, 30000], steps: 600000} # 5.3
  training_theorem: {core: 4, sizes: [5, 200], steps: 2000, ridge: 1e-16} # 5.3.4, 5.3.6 and 5.8.7
  central_limit: {steps: 20000000, lengths: [100, 1000, 10000, 100000]} # 5.3.8
  online: {steps: 300000, ridge: 0.1, rate_shares: [0.9, 0.1, 0.01], ridges: [1, 0.1, 0.01]} # 5.5
  value_functions: {discount: 0.9, circle_size: 50, lorenz_size: 100, steps: 20000} # 5.6
  limit_cycle: {mu: 0.5, size: 200, core: 10, runs: 40, noise: 1e-4, ridge: 1e-6, steps: 50000} # 5.8.8
  supervised: {features: [10, 40, 160], memory: 2, radius: 2, steps: 10000} # 6.3
  renewal: {tail: 1.5, steps: 2000000, lengths: [30, 300, 3000]} # 6.3.8
  bellman: {discount: 0.9, delays: 40, lengths: [2000, 20000, 200000], discounts: [0.3, 0.5, 0.7, 0.8, 0.9]} # 6.4, 6.5
  pde_convergence: # 7.2
    scale: 1.5
    sizes: [25, 50, 100, 200, 400]
    points: [50, 100, 200, 400, 1000]
    ridges: [1e-24, 1e-18, 1e-12, 1e-6, 1]
    online_size: 20
    online_steps: 100000
  pde_extensions: {size: 500, points: 2000, scale: 1.5, dimension: 10} # 7.4
  continuous: {size: 7, time: 60} # Eqs. 8.1 to 8.3
  gradients: {units: 5, steps: 50, depths: [1, 5, 10, 20], lengths: [30, 300, 3000], sizes: [8, 16, 32]}
  training: # Trained recurrent networks, which the thesis mentions in 1.2 and does not study.
    parity_units: 4
    parity_length: 6
    parity_epochs: 400
    test_length: 1000
    units: [1, 4, 16]
    epochs: 1000
    stream_steps: 14000
    esn_size: 100

beyond: # Ours, not the thesis's: settings that recover the whole spectrum. `snakemake search` found the recipes.
  members: 10
  data: # One trajectory, in this order. The search sees the first two parts, and the results use the first and last.
    training_steps: 20000
    validation_steps: 20000
    test_steps: 60000
  scoring: {starts: 48, horizon: 4500, free_steps: 100000, spectrum_steps: 100000, brief_steps: 10000}
  # The search gave 1e-28 for this ridge. Below 1e-27 the weights grow until their rounding raises the one-step error.
  scalar: {size: 2000, radius: 0.24, leak: 0.32, input_scale: 2.2, bias_scale: 0, ridge: 1e-27, noise: 0, centred: false, root: false, rehearsal: 0, passes: 2}
  full_state: {size: 1200, radius: 0.032, leak: 1, input_scale: 0.14, bias_scale: 2, ridge: 1e-28, noise: 0, centred: true, root: false, rehearsal: 0, passes: 2}
  contraction: # The sweep that explains the third exponent.
    members: 3
    size: 400
    leaks: [0.06, 0.09, 0.13, 0.2, 0.3, 0.45, 0.7]
    ridges: [1e-26, 1e-20, 1e-14, 1e-10, 1e-6]
  system_members: 5
  systems: # Each from its first variable. A polynomial readout with radius 0 stands on a delay line.
    lorenz:
      esn: {size: 500, radius: 0.29, leak: 0.36, input_scale: 0.29, bias_scale: 0, ridge: 1e-28, noise: 0, centred: false, root: false, rehearsal: 0, passes: 1}
      polynomial: {size: 6, degree: 3, radius: 0.5, ridge: 1e-20}
    rossler:
      esn: {size: 500, radius: 0.11, leak: 0.25, input_scale: 0.26, bias_scale: 0.45, ridge: 1e-18, noise: 0.00032, centred: true, root: false, rehearsal: 0, passes: 1}
      polynomial: {size: 6, degree: 5, radius: 0.9, ridge: 1e-12}
    henon:
      esn: {size: 500, radius: 0.05, leak: 1, input_scale: 0.2, bias_scale: 1, ridge: 1e-26, noise: 0, centred: true, root: false, rehearsal: 0, passes: 2}
      polynomial: {size: 4, degree: 3, radius: 0, ridge: 1e-20}
    mackey_glass:
      esn: {size: 500, radius: 0.4, leak: 0.25, input_scale: 0.064, bias_scale: 0.84, ridge: 1e-25, noise: 0.00023, centred: true, root: false, rehearsal: 0, passes: 1}
      polynomial: {size: 6, degree: 3, radius: 0.5, ridge: 1e-12}
    sprott_jerk:
      esn: {size: 500, radius: 0.11, leak: 0.83, input_scale: 0.33, bias_scale: 0.47, ridge: 1e-28, noise: 0, centred: true, root: false, rehearsal: 0, passes: 2}
      polynomial: {size: 6, degree: 5, radius: 0, ridge: 1e-20}
  orbits: # A conjugate network has the system's periodic orbits.
    members: 3
    longest: 4.8 # The periods of up to six loops.
    steps: 100000 # The run whose close returns are refined.
    period_tolerance: 1e-6
    multiplier_tolerance: 1e-3 # Relative.
    network: {size: 1400, radius: 0.2, leak: 0.45, input_scale: 2, bias_scale: 0, ridge: 1e-24, noise: 0, centred: false, root: false, rehearsal: 0, passes: 1}
  search:
    lorenz_stages: [[300, 64], [1000, 24], [2000, 16]] # Pairs of a size and a number of trials.
    full_state_stages: [[300, 48], [1200, 16]]
    system_stages: [[150, 48], [500, 16]]
    polynomial: {sizes: [2, 3, 4, 6], degrees: [2, 3, 5], radii: [0, 0.5, 0.9], ridges: [1e-20, 1e-12, 1e-6]}

parameters: # Ours: networks that see a map at the `recorded` values, and run at `points` others from `first` to `last`.
  logistic: # `snakemake search_parameters` found each network's settings, from the records alone.
    members: 10
    recorded: [3.6, 3.65, 3.7, 3.75]
    record_steps: 800
    size: 60
    network: {radius: 0, input_scale: 0.3, parameter_scale: 0.003, bias_scale: 3, ridge: 1e-22}
    first: 3.4
    last: 4
    points: 241
    steps: 1500
  ikeda: # The records and the size follow the code of Kong, Fan, Grebogi and Lai (arXiv:2012.01545).
    members: 24
    recorded: [0.91, 0.94, 0.97]
    record_steps: 800
    size: 400
    network: {radius: 0, input_scale: 0.6, parameter_scale: 0.0003, bias_scale: 0.5, ridge: 1e-22}
    first: 0.97
    last: 1.03
    points: 31
    steps: 2000
  search:
    draws: 3
    radii: [0, 0.1]
    input_scales: [0.15, 0.3, 0.6, 1.2, 2.4]
    parameter_scales: [0.0003, 0.003, 0.03]
    bias_scales: [0.5, 1.5, 3]
    ridges: [1e-22, 1e-17, 1e-12, 1e-7]
