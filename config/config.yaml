# Every parameter of the workflow. Section numbers are the thesis's; docs/findings.md explains each "reading",
# a value that the text leaves open.

seed: 2021 # The master seed, from which every random stream is derived.
batch_size: 16 # Realisations in one job of an ensemble. No result depends on it.

# Your own series, analysed into results/series/<name>/: see docs/own-data.md.
series: {}

lorenz: # 1.2 and 1.3.1
  sigma: 10
  rho: 28
  beta: 2.6666666666666665
  dt: 0.01 # τ
  substeps: 10 # Runge–Kutta steps for each sample (a reading).
  start: [0, 1, 1.05]
  steps: 33000 # The training span, then held-out data.

lorenz_check: # 2.2
  published_spectrum: [0.9056, 0, -14.5723] # Sprott's, as the thesis quotes it.
  steps: 500000 # For our own estimate of it.

shown_steps: 4000 # The length of Figs 1-1 and 1-2.

scoring: # Forecasts are scored on the end of the trajectory, which no network is trained on.
  held_out_steps: 12000
  starts: 24
  horizon: 1200
  threshold: 0.4 # A forecast is valid until its error exceeds this many standard deviations.
  lyapunov_exponent: 0.9056 # Converts valid steps to Lyapunov times.

free_run: # 1.3.3
  start: 4000 # t = 40
  steps: 4000
  long_steps: 16000 # The run whose statistics choose the member that a figure shows.
  # A run keeps the attractor if it stays below this size, and its second half has nearly the data's
  # spread and changes wing this often.
  largest: 25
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
