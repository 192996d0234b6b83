# The ledger: what the thesis says, how it is measured, and the verdict that we expect. See README.md here.

# Chapter 1
- id: start-near-attractor
  section: 1.3.1
  figure: fig_1_1
  statement: The start (0, 1, 1.05) lies near the attractor, and τ is short beside the Lyapunov time.
  quantity: distance from the start to the attractor, over the attractor's diameter
  source: lorenz/invariants.csv
  measure: start_distance
  criterion: start_distance < 0.15 and steps_per_lyapunov_time > 50
  expected: holds

- id: zeta-from-xi
  section: 1.3.2
  figure: fig_1_2
  statement: A linear readout of the states recovers ζ from observations of ξ.
  printed: a good approximation
  quantity: held-out NRMSE of ζ
  source: chapter_1/ensemble.csv
  measure: zeta_nrmse
  criterion: zeta_nrmse < 0.25
  expected: holds

- id: ridge-svd-formula
  section: 1.3.2
  figure: fig_1_2
  statement: Eq. 1.4 gives the ridge solution.
  printed: W* = Σ σₖ Uₖᵀ Y / (σₖ² + λ)
  quantity: relative error against the normal equations
  source: chapter_1/ridge_formula.csv
  measure: printed_error
  criterion: printed_error < 1e-10
  correction:
    statement: Each term needs the factor Vₖ.
    measure: corrected_error
    criterion: corrected_error < 1e-10
  expected: corrected

- id: next-step-fit
  section: 1.3.3
  figure: fig_1_4
  statement: The readout predicts the next ξ accurately.
  quantity: held-out one-step NRMSE
  source: chapter_1/ensemble.csv
  measure: next_step_nrmse
  criterion: next_step_nrmse < 1e-3
  expected: holds

- id: forecast-then-diverges
  section: 1.3.3
  figure: fig_1_4
  statement: The forecast follows the truth for a while, then parts from it.
  quantity: median valid time from held-out starts, in Lyapunov times
  source: chapter_1/ensemble.csv
  measure: valid_time
  criterion: valid_time > 0.5 and share_diverged > 0.5
  expected: holds

- id: free-run-keeps-attractor
  section: 1.3.3
  figure: fig_1_4
  statement: Left to run on its own output, the network stays on a copy of the Lorenz attractor.
  printed: one run of 4,000 steps
  finding: Most networks with the printed settings lose the Lorenz attractor when left to run.
  quantity: largest size of ξ in the free run
  source: chapter_1/ensemble.csv
  readings: chapter_1/readings.csv
  measure: largest
  criterion: keeps_attractor
  note: A run keeps the attractor if it stays bounded, keeps the data's spread and goes on changing wing.
  expected: fragile

# Chapter 2
- id: next-step-fit-sparse
  section: "2"
  statement: The sparse network of chapter 2 also predicts the next ξ accurately.
  quantity: held-out one-step NRMSE
  source: chapter_2/ensemble.csv
  measure: next_step_nrmse
  criterion: next_step_nrmse < 1e-3
  expected: holds

- id: forecast-then-diverges-sparse
  section: "2"
  statement: Its forecast follows the truth briefly, then parts from it.
  quantity: median valid time from held-out starts, in Lyapunov times
  source: chapter_2/ensemble.csv
  measure: valid_time
  criterion: valid_time > 0.2 and share_diverged > 0.5
  expected: holds

- id: free-run-keeps-attractor-sparse
  section: "2"
  statement: Its autonomous dynamics copy the Lorenz attractor, which the rest of the chapter relies on.
  quantity: largest size of ξ in the free run
  source: chapter_2/ensemble.csv
  readings: chapter_2/readings.csv
  measure: largest
  criterion: keeps_attractor
  expected: fragile

- id: lorenz-equilibrium
  section: "2.1"
  figure: fig_2_1
  statement: The point (6√2, 6√2, 27) is fixed, and the printed matrix is the Jacobian there.
  quantity: largest error in the vector field and its Jacobian
  source: lorenz/invariants.csv
  measure: equilibrium_error
  criterion: equilibrium_error < 1e-10
  expected: holds

- id: fixed-point-unseen
  section: "2.1"
  figure: fig_2_1
  statement: The trajectory stays away from that fixed point.
  quantity: least distance from the trajectory
  source: lorenz/invariants.csv
  measure: distance_to_equilibrium
  criterion: distance_to_equilibrium > 1
  note: The trajectory's first spiral does pass close to the mirror-image point in the other wing.
  expected: holds

- id: fixed-point-found
  section: "2.1"
  figure: fig_2_1
  statement: Newton's method finds the network's fixed point in the wing.
  printed: successful by eye
  quantity: distance of its readout from 6√2
  source: chapter_2/ensemble.csv
  measure: fixed_point_miss
  criterion: fixed_point_miss < 1
  expected: holds

- id: fixed-point-eigenvalues
  section: "2.1"
  figure: fig_2_2
  statement: Three eigenvalues there match those of exp(Jτ).
  printed: three overlapping eigenvalues
  quantity: distance from the true real eigenvalue to the network's nearest
  source: chapter_2/ensemble.csv
  readings: chapter_2/readings.csv
  measure: real_error
  criterion: real_error < 0.01 and pair_error < 0.01
  expected: fragile

- id: fixed-point-stability
  section: "2.1"
  figure: fig_2_2
  statement: The fixed point keeps its type, with exactly two eigenvalues outside the unit circle.
  quantity: distance from the true complex pair to the network's nearest
  source: chapter_2/ensemble.csv
  readings: chapter_2/readings.csv
  measure: pair_error
  criterion: unstable_eigenvalues == 2
  note: The true pair has modulus 1.0009, so a small error moves it inside the circle.
  expected: fragile

- id: other-eigenvalues-inside
  section: "2.1"
  figure: fig_2_2
  statement: The eigenvalues that match none of the three lie inside the unit circle.
  printed: the remaining 297
  quantity: how many of them lie outside
  source: chapter_2/ensemble.csv
  measure: unstable_others
  criterion: unstable_others == 0
  expected: holds

- id: sprott-spectrum
  section: "2.2"
  figure: fig_2_3
  statement: The Lorenz system has the spectrum that the thesis quotes from Sprott.
  printed: 0.9056, 0, −14.5723
  quantity: largest difference from our own estimate
  source: lorenz/invariants.csv
  measure: spectrum_error
  criterion: spectrum_error < 0.02 and abs(lambda_1 + lambda_2 + lambda_3 + 41 / 3) < 1e-4
  expected: holds

- id: algorithm-1
  section: "2.2"
  figure: fig_2_3
  statement: Algorithm 1 computes the Lyapunov spectrum.
  printed: factorise Q·J
  quantity: largest error of the Lorenz spectrum, granting the modulus and the division by τ
  source: lorenz/invariants.csv
  measure: printed_algorithm_error
  criterion: printed_algorithm_error < 0.02
  correction:
    statement: Factorise J·Q, take the modulus of R's diagonal, and divide by τ.
    measure: spectrum_error
    criterion: spectrum_error < 0.02
  expected: corrected

- id: lyapunov-top-two
  section: "2.2"
  figure: fig_2_3
  statement: The network's two largest exponents agree with the Lorenz system's.
  printed: good agreement
  finding: The agreement of the two largest Lyapunov exponents needs a lucky seed.
  quantity: largest exponent (true 0.9056)
  source: chapter_2/ensemble.csv
  readings: chapter_2/readings.csv
  measure: lambda_1
  criterion: abs(lambda_1 - 0.9056) < 0.15 and abs(lambda_2) < 0.1
  expected: fragile

- id: lyapunov-third-missed
  section: "2.2"
  figure: fig_2_3
  statement: The network's third exponent is not the Lorenz system's.
  printed: a significant difference
  quantity: third exponent (true −14.57)
  source: chapter_2/ensemble.csv
  measure: lambda_3
  criterion: abs(lambda_3 / 14.5723 + 1) > 0.05
  expected: holds

- id: two-hole-complex
  section: 2.3.2
  figure: fig_2_4
  statement: The Čech complex of a union of balls with two holes has two loops (Fig 2-4).
  quantity: first Betti number
  source: chapter_2/complexes.csv
  measure: two_holes_loops
  criterion: two_holes_loops == 2
  expected: holds

- id: nerve-lemma
  section: 2.3.2
  figure: fig_2_4
  statement: The Čech complex has the components and holes of the union of balls (Lemma 2.3.10).
  quantity: scales at which its Betti numbers differ from those counted in a picture of the union
  source: chapter_2/random_clouds_lemmas.csv
  measure: nerve_mismatches
  criterion: nerve_mismatches == 0
  expected: holds

- id: squeezing-lemma
  section: 2.3.2
  figure: fig_2_5
  statement: A simplex joins the Čech complex between 1 and √2 times its Rips scale (Lemma 2.3.14).
  quantity: largest ratio of the two scales
  source: chapter_2/random_clouds_lemmas.csv
  measure: largest
  criterion: least > 1 - 1e-12 and largest ** 2 <= 2
  expected: holds

- id: triangle-fills
  section: 2.3.2
  figure: fig_2_5
  statement: The Čech complex of a unit triangle is a loop until ε = √2 (Fig 2-5).
  printed: √2
  quantity: the ε at which it fills
  source: chapter_2/complexes.csv
  measure: triangle_fills
  criterion: abs(triangle_fills ** 2 - 2) < 1e-9
  correction:
    statement: It fills at 2/√3; √2 is the constant of the squeezing lemma.
    measure: triangle_fills
    criterion: abs(triangle_fills ** 2 - 4 / 3) < 1e-9
  expected: corrected

- id: squares-boundary
  section: 2.3.2
  figure: fig_2_6
  statement: Two joined squares have the boundary (12)(23)(34)(45)(56)(61) (Fig 2-6).
  quantity: edges that differ
  source: chapter_2/complexes.csv
  measure: outline_mismatches
  criterion: outline_mismatches == 0
  expected: holds

- id: algorithm-2
  section: 2.3.2
  figure: fig_2_7
  statement: Algorithm 2 gives the persistent homology groups.
  printed: keep each basis class that is not yet a boundary
  quantity: pairs of scales at which the rank of H₁ differs from ripser's
  source: chapter_2/random_clouds_miscounts.csv
  measure: printed
  criterion: printed == 0
  correction:
    statement: Two classes can merge while neither is a boundary, so keep only classes that stay independent.
    measure: corrected
    criterion: corrected == 0 and trials > 0
  expected: corrected

- id: hexagon-scales
  section: 2.3.2
  figure: fig_2_7
  statement: The hexagon's Rips complex changes at 0, 1, √3 and 2 (Fig 2-7).
  quantity: largest error in those scales
  source: chapter_2/complexes.csv
  measure: hexagon_birth_error
  criterion: hexagon_birth_error < 1e-9
  expected: holds

- id: tables-are-boundary-maps
  section: 2.3.2
  figure: table_2_2
  statement: Tables 2.1 and 2.2 are the boundary maps of a complex with one loop.
  quantity: columns that differ from the computed matrices
  source: chapter_2/complexes.csv
  measure: table_mismatches
  criterion: table_mismatches == 0 and boundary_of_boundary == 0 and table_loops == 1
  expected: holds

- id: hexagon-rips-tables
  section: 2.3.2
  figure: table_2_1
  statement: The tables describe the hexagon's Rips complex for √3 < ε < 2.
  printed: 6 triangles
  quantity: simplices that differ
  source: chapter_2/complexes.csv
  measure: rips_mismatches
  criterion: rips_mismatches == 0
  correction:
    statement: They describe the Čech complex; the Rips complex also has (135) and (246), and no loop.
    measure: cech_mismatches
    criterion: cech_mismatches == 0
  expected: corrected

- id: two-loops-lorenz
  section: 2.3.3
  figure: fig_2_8
  statement: Two H₁ bars stand out for the Lorenz attractor.
  quantity: second-longest bar over the third
  source: lorenz/loops.csv
  measure: euclidean_gap
  criterion: euclidean_gap > 2
  expected: holds

- id: two-loops
  section: 2.3.3
  figure: fig_2_8
  statement: Two H₁ bars stand out for the driven and the autonomous states too.
  printed: two points well above the diagonal
  quantity: second-longest bar over the third, for the driven states in Euclidean distance
  source: chapter_2/loops.csv
  where: reading == "printed"
  readings: chapter_2/loops.csv
  measure: driven_gap
  criterion: driven_gap > 2 and autonomous_gap > 2
  note: The holes are there but thin, as the next claim shows.
  expected: fragile

- id: two-loops-windows
  section: 2.3.3
  figure: fig_2_8
  statement: The driven states do have two loops, seen in the trajectory-window distance with chapter 1's network.
  quantity: second-longest bar over the third
  source: chapter_1/loops.csv
  measure: driven_window_gap
  criterion: driven_window_gap > 2
  expected: holds

# Chapter 3
- id: contraction-gives-esp
  section: "3.2"
  figure: supp_echo_states
  statement: A state-contracting reservoir forgets where it started (Theorem 3.2.3).
  quantity: distance that remains between runs from different starts
  source: chapter_3/echo_states.csv
  measure: contracting_spread
  criterion: contracting_coefficient < 1 and contracting_spread < 1e-10
  control:
    statement: A reservoir that does not contract keeps them apart.
    measure: control_spread
    criterion: control_coefficient > 1 and control_spread > 0.1
  expected: holds

- id: tanh-fixed-point
  section: "3.4"
  figure: fig_3_1
  statement: The map tanh 2x has stable fixed points near ±0.958 and an unstable one at 0.
  printed: "0.958"
  quantity: the positive fixed point
  source: chapter_3/bistable.csv
  measure: fixed_point
  criterion: abs(fixed_point - 0.958) < 5e-4 and outer_slope < 1 and middle_slope > 1
  expected: holds

- id: two-synchronisations
  section: "3.4"
  figure: fig_3_2
  statement: Under the input ½ sin m it has two distinct synchronisations.
  quantity: least distance between their graphs
  source: chapter_3/bistable.csv
  measure: graph_separation
  criterion: graph_separation > 0.1
  control: &stronger_input
    statement: A stronger input merges them.
    measure: control_echo_index
    criterion: control_echo_index == 1
  expected: holds

- id: equation-3-1
  section: "3.4"
  figure: fig_3_2
  statement: Those graphs satisfy eq. 3.1.
  printed: f(m + ε)
  quantity: largest residual
  source: chapter_3/bistable.csv
  measure: printed_residual
  criterion: printed_residual < 1e-10
  correction:
    statement: The inverse rotation gives f(m − ε).
    measure: corrected_residual
    criterion: corrected_residual < 1e-10
  expected: corrected

- id: eight-fixed-points
  section: "3.6"
  figure: fig_3_5
  statement: Without input, the map of example 1 has stable fixed points at (±1, ±1, ±1).
  quantity: largest norm of the derivative there
  source: chapter_3/boxes.csv
  measure: unforced_contraction
  criterion: unforced_drift < 1e-12 and unforced_contraction < 1
  expected: holds

- id: eight-boxes
  section: "3.6"
  figure: fig_3_6
  statement: With input, it maps each of eight boxes into itself and contracts there.
  quantity: contraction coefficient c
  source: chapter_3/boxes.csv
  measure: contraction
  criterion: contraction < 1 and box_reach <= 1
  expected: holds

- id: example-1-smooth
  section: "3.6"
  figure: fig_3_6
  statement: Theorem 3.5.5 applies to example 1, so its synchronisations are C¹.
  printed: needs c·‖Tφ⁻¹‖ < 1
  quantity: c·‖Tφ⁻¹‖ along the orbit, in the Euclidean metric
  source: chapter_3/boxes.csv
  measure: smoothness_product
  criterion: smoothness_product < 1
  correction:
    statement: Only Theorem 3.5.4 applies, and gives continuous synchronisations.
    measure: final_spread
    criterion: contraction < 1 and final_spread < 1e-10
  expected: corrected

- id: example-2-rays
  section: "3.6"
  figure: fig_3_7
  statement: In example 2 each ray is invariant and contracts, and has a synchronisation of its own.
  quantity: contraction coefficient on ρ ≥ ½
  source: chapter_3/polar.csv
  measure: root_contraction
  criterion: root_contraction < 1 and root_least_image >= 0.5 and ray_responses == rays
  expected: holds

- id: example-3-no-synchronisation
  section: "3.6"
  figure: fig_3_7
  statement: In example 3 the state stays bounded but does not return when the input does.
  quantity: angle turned in one period of the input
  source: chapter_3/polar.csv
  measure: turn_per_period
  criterion: largest_radius < 2 and abs(sin(turn_per_period / 2)) > 1e-3
  expected: holds

- id: example-4-contracts
  section: "3.6"
  figure: fig_3_7
  statement: The map of example 4 contracts on the disc ρ ≤ ½.
  quantity: distance that remains between two runs from that disc
  source: chapter_3/polar.csv
  measure: late_separation
  criterion: late_separation < 1e-6
  correction:
    statement: The angle never contracts and ρ turns negative; ρ alone contracts, for sizes up to 0.45.
    measure: square_contraction
    criterion: square_contraction < 1 and square_largest_image <= 0.45 and radial_spread < 1e-10
  expected: corrected

- id: example-4-diverges
  section: "3.6"
  figure: fig_3_7
  statement: In example 4, runs from ρ > 2 grow without bound.
  quantity: share of the input's phases for which the run from ρ = 2 does
  source: chapter_3/polar.csv
  measure: escaping_share
  criterion: escaping_share == 1
  expected: holds

- id: echo-index-two
  section: "3.7"
  figure: supp_echo_states
  statement: The echo index counts the synchronisations (Theorem 3.7.8), so it is 2 in section 3.4.
  quantity: distinct responses
  source: chapter_3/bistable.csv
  measure: echo_index
  criterion: echo_index == 2
  control: *stronger_input
  expected: holds

- id: echo-index-eight
  section: "3.7"
  figure: fig_3_6
  statement: It is 8 in example 1.
  quantity: distinct responses
  source: chapter_3/boxes.csv
  measure: echo_index
  criterion: echo_index == 8
  expected: holds

# Chapter 4
- id: takens-shift-matrix
  section: "4.2"
  figure: supp_embeddings
  statement: The shift matrix makes Takens' delay map.
  quantity: largest difference from the delayed observations
  source: chapter_4/torus.csv
  measure: delay_error
  criterion: delay_error < 1e-14
  note: Its delays look into the past, where Theorem 4.1.5 looks ahead; the two differ by a power of φ.
  expected: holds

- id: series-equals-iteration
  section: "4.2"
  figure: supp_embeddings
  statement: A linear reservoir converges to the series Σ AᵏC ω∘φ⁻ᵏ.
  quantity: relative difference
  source: chapter_4/torus.csv
  measure: series_error
  criterion: series_error < 1e-10
  expected: holds

- id: condition-b
  section: "4.2"
  figure: supp_embeddings
  statement: Condition (B), on the eigenvalues of Tφⁿ, makes the derivative of that series converge.
  printed: eigenvalues of Tφⁿ
  quantity: growth for each term at the Lorenz origin, with ρ(A) just inside the bound
  source: chapter_4/conditions.csv
  measure: printed_growth
  criterion: printed_growth < 1
  correction:
    statement: Conditions (B) and (C) need Tφ⁻ⁿ, as Theorem 4.4.2 has it.
    measure: corrected_growth
    criterion: corrected_growth < 1
  expected: corrected

- id: condition-c
  section: "4.2"
  figure: supp_embeddings
  statement: The vectors in condition (C) are the derivative of the synchronisation at a periodic point.
  printed: (I − A)ⁿ
  quantity: relative error at period 2
  source: chapter_4/conditions.csv
  measure: printed_vector_error
  criterion: printed_vector_error < 1e-10
  correction:
    statement: They need I − Aⁿ, as eq. 4.6 has it.
    measure: corrected_vector_error
    criterion: corrected_vector_error < 1e-10
  note: The two forms differ by an invertible factor, so the test of independence gives the same answer.
  expected: corrected

- id: conditions-almost-surely
  section: "4.2"
  figure: supp_embeddings
  statement: Random A and C meet conditions (C) and (D) (Theorem 4.2.4).
  quantity: conditions met, of the two
  source: chapter_4/conditions.csv
  measure: random_conditions
  criterion: random_conditions == 2
  control:
    statement: A multiple of the identity meets neither.
    measure: scalar_conditions
    criterion: scalar_conditions == 0
  note: In float64 the rank in (D) falls short of N for large reservoirs; see the figure.
  expected: holds

- id: linear-reservoir-embeds
  section: "4.2"
  figure: supp_embeddings
  statement: A random linear reservoir embeds a rotation of the torus (Theorem 4.2.1).
  quantity: least stretch over greatest, among pairs of points and tangent vectors
  source: chapter_4/torus.csv
  measure: generic
  criterion: generic > 1e-3
  control:
    statement: A symmetric observation, a multiple of the identity and N = 2 each fail.
    measure: small
    criterion: symmetric < 1e-3 and scalar < 1e-3 and small < 1e-3
  expected: holds

- id: linear-reservoir-lorenz
  section: "4.2"
  figure: supp_embeddings
  statement: It embeds the Lorenz attractor too, which lies outside the theorem's hypotheses.
  quantity: share of false neighbours, observing ξ
  source: chapter_4/conditions.csv
  measure: xi_false_neighbours
  criterion: xi_false_neighbours < 0.05
  control:
    statement: Observing ζ, which cannot tell the wings apart, fails.
    measure: zeta_false_neighbours
    criterion: zeta_false_neighbours > 0.2
  expected: holds

- id: derivative-series
  section: 4.4.1
  figure: supp_embeddings
  statement: The series for the derivative converges when A contracts faster than φ⁻¹ expands (Lemma 4.4.1).
  quantity: growth for each term on the Lorenz attractor
  source: chapter_4/conditions.csv
  measure: fast_growth
  criterion: fast_growth < 1
  control:
    statement: It diverges for the slower reservoir.
    measure: slow_growth
    criterion: slow_growth > 1
  expected: holds

# Chapter 5
- id: random-features-c1
  section: "5.1"
  figure: supp_approximation
  statement: Random features approximate a smooth function together with its derivative (Theorem 5.1.4).
  quantity: greatest error of the value plus that of the derivative, with the most features
  source: chapter_5/approximation.csv
  measure: c1_error
  criterion: c1_error < 1e-3 and c1_error < first_c1_error
  control:
    statement: The derivative of a function with a kink does not converge.
    measure: kink_error
    criterion: kink_error > 0.5
  expected: holds

- id: tikhonov-limit
  section: 5.3.1
  figure: supp_least_squares
  statement: The least-squares readout tends to the regularised minimiser W* (Lemma 5.3.1).
  printed: the regulariser inside the factor 1/ℓ
  quantity: distance from W*, where it is known in closed form
  source: chapter_5/tikhonov_limit.csv
  measure: inside_error
  criterion: inside_error < 1e-3
  correction:
    statement: The regulariser must stand outside 1/ℓ, or it vanishes in the limit.
    measure: outside_error
    criterion: outside_error < 1e-3
  expected: corrected

- id: tikhonov-transpose
  section: 5.3.1
  figure: supp_least_squares
  statement: That minimiser has ΛΛᵀ in its normal equations.
  printed: ΛΛᵀ
  quantity: distance from the minimiser, for a Λ that is not normal
  source: chapter_5/tikhonov_limit.csv
  measure: printed_order_error
  criterion: printed_order_error < 1e-3
  correction:
    statement: The penalty ‖ΛW‖² gives ΛᵀΛ.
    measure: corrected_order_error
    criterion: corrected_order_error < 1e-3
  expected: corrected

- id: readout-convergence-rate
  section: 5.3.4
  figure: supp_least_squares
  statement: The readout converges about like 1/√ℓ, as the thesis expects and does not prove.
  quantity: slope of log error against log ℓ
  source: chapter_5/least_squares.csv
  measure: slope
  criterion: -0.8 < slope < -0.3
  expected: holds

- id: central-limit-lorenz
  section: 5.3.4
  figure: supp_least_squares
  statement: Sums along a Lorenz orbit obey the central limit theorem (Theorem 5.3.8).
  quantity: the spread β for ξ
  source: chapter_5/central_limit.csv
  measure: xi_beta
  criterion: abs(xi_ratio - 1) < 0.2 and abs(zeta_ratio - 1) < 0.2 and xi_kolmogorov < 1.63 and zeta_kolmogorov < 1.63
  control:
    statement: On a rotation, which does not mix, the spread keeps shrinking.
    measure: rotation_ratio
    criterion: rotation_ratio < 0.8
  note: The ratios compare the two longest sums, and 1.63 is the 1% point of Kolmogorov's statistic.
  expected: holds

- id: constant-step-identity
  section: 5.5.1
  figure: supp_online_learning
  statement: With a small constant step, the weights meet the identity and the bound of Theorem 5.5.2.
  quantity: relative residual of the identity
  source: chapter_5/online.csv
  measure: identity_residual
  criterion: identity_residual < 0.01 and bound_share <= 1
  control:
    statement: A step ten times the limit diverges.
    measure: large_step_diverges
    criterion: large_step_diverges
  expected: holds

- id: constant-step-mean
  section: "5.5"
  figure: supp_online_learning
  statement: With a constant step the rule returns W* on average.
  quantity: relative error of the time mean, near the largest safe step
  source: chapter_5/online.csv
  measure: mean_error
  criterion: mean_error < 0.01
  correction:
    statement: Only the mean weighted by ggᵀ + λI is W*.
    measure: identity_residual
    criterion: identity_residual < 0.01
  expected: corrected

- id: averaged-rules
  section: 5.5.1
  figure: supp_online_learning
  statement: The averaged map and the averaged ODE reach W* (Theorems 5.5.3 and 5.5.4).
  quantity: relative error of the map
  source: chapter_5/online.csv
  measure: map_error
  criterion: map_error < 1e-8 and flow_error < 1e-8
  control:
    statement: With a negative λ the ODE runs away.
    measure: unstable_flow_error
    criterion: unstable_flow_error > 1
  expected: holds

- id: falling-step-converges
  section: 5.5.2
  figure: supp_online_learning
  statement: With the step 1/k the rule converges to W* (Corollary 5.5.6).
  quantity: relative error at the end of the run, for the largest λ
  source: chapter_5/online.csv
  measure: printed_error
  criterion: printed_error < 0.1
  control:
    statement: Steps that fall like 1/k² stop short.
    measure: summable_error
    criterion: summable_error > 0.3
  note: The error falls like a power of k that shrinks with λ, so for small λ convergence is out of reach.
  expected: holds

- id: value-function-rotation
  section: "5.6"
  figure: supp_value_functions
  statement: Least squares on f − γf∘φ gives the value function of a rotation.
  quantity: NRMSE against the closed form
  source: chapter_5/values.csv
  measure: circle_nrmse
  criterion: circle_nrmse < 1e-6
  expected: holds

- id: value-function-lorenz
  section: "5.6"
  figure: supp_value_functions
  statement: It gives the value function of the Lorenz system.
  quantity: held-out NRMSE against the discounted sum
  source: chapter_5/values.csv
  measure: lorenz_nrmse
  criterion: lorenz_nrmse < 0.1
  expected: holds

- id: structurally-stable-copy
  section: "5.8"
  figure: supp_limit_cycle
  statement: The [A, 0] network can copy a structurally stable system (Theorem 5.8.8), here Van der Pol's cycle.
  quantity: relative error of the Floquet exponent
  source: chapter_5/limit_cycle.csv
  measure: exponent_error
  criterion: period_error < 0.01 and exponent_error < 0.05 and abs(zero_exponent) < 0.01 and cycle_amplitude_error < 0.01
  control:
    statement: It loses the circles of the harmonic oscillator, which is not structurally stable.
    measure: circles_amplitude_error
    criterion: circles_amplitude_error > 0.1
  note: The flow is structurally stable; its sampled map, a rotation on the cycle, is so only up to the angle.
  expected: holds

# Chapter 6
- id: isomorphism-if
  section: "6.2"
  statement: A change of basis keeps the outputs and conditions (A) to (D) (Theorems 6.2.2 and 6.2.3).
  quantity: NRMSE between the outputs
  source: chapter_6/isomorphism.csv
  measure: output_error
  criterion: output_error < 1e-9 and conditions_agree
  control:
    statement: The outputs differ if the readout is not changed with it.
    measure: wrong_readout_error
    criterion: wrong_readout_error > 0.1
  expected: holds

- id: isomorphism-only-if
  section: "6.2"
  statement: Linear systems with the same outputs differ by a change of basis (Theorem 6.2.2).
  printed: if and only if
  quantity: difference in the trace of A between two such systems, which a change of basis would keep
  source: chapter_6/isomorphism.csv
  measure: hidden_trace_gap
  criterion: hidden_output_error > 1e-12 or hidden_trace_gap < 1e-9
  correction:
    statement: That needs minimal systems, with no neuron hidden from the input or the output.
    measure: similarity_error
    criterion: similarity_error < 1e-6
  expected: corrected

- id: procedure-delay-line
  section: "6.3"
  figure: supp_random_inputs
  statement: Procedure 6.3.2 builds a delay line under random features.
  quantity: largest error of the delays, with ReLU
  source: chapter_6/supervised.csv
  measure: relu_delay_error
  criterion: relu_delay_error < 1e-12
  control:
    statement: With tanh it does not.
    measure: tanh_delay_error
    criterion: tanh_delay_error > 0.1
  note: The text names no activation; the construction needs ReLU.
  expected: holds

- id: supervised-learning
  section: "6.3"
  figure: supp_random_inputs
  statement: Trained by least squares, that network learns a causal target (Theorem 6.3.7).
  quantity: held-out NRMSE with the most features
  source: chapter_6/supervised.csv
  measure: last_nrmse
  criterion: last_nrmse < 0.2 and last_nrmse < first_nrmse / 2
  control:
    statement: With a memory shorter than the target's, no number of features helps.
    measure: short_memory_nrmse
    criterion: short_memory_nrmse > 0.5
  expected: holds

- id: central-limit-ergodic
  section: "6.3"
  figure: supp_random_inputs
  statement: Every stationary ergodic process obeys a central limit theorem (Theorem 6.3.8).
  quantity: growth of the spread of S/√ℓ, for signs held for Pareto times
  source: chapter_6/supervised.csv
  measure: renewal_growth
  criterion: renewal_growth < 1.3
  correction:
    statement: It needs a mixing condition, which the moving average meets.
    measure: mixing_growth
    criterion: mixing_growth < 1.3
  expected: corrected

- id: bellman-least-squares
  section: "6.4"
  figure: supp_bellman_bias
  statement: Least squares on the sampled Bellman residual learns the value functional (Theorem 6.4.4).
  printed: any tolerance, given enough neurons and data
  finding: The value estimator of Theorem 6.4.4 is biased for random inputs, however long the run.
  quantity: NRMSE of the value on the longest run
  source: chapter_6/bellman.csv
  measure: residual_nrmse
  criterion: residual_nrmse < 0.25
  correction:
    statement: Least-squares temporal differences (LSTD) converge, and the printed bias matches its formula.
    measure: lstd_nrmse
    criterion: lstd_nrmse < 0.25 and abs(bias_over_formula - 1) < 0.1
  note: The sampled residual also counts the next value's variance. With deterministic inputs (section 5.6) there is none.
  expected: corrected

- id: bellman-least-squares-networks
  section: "6.4"
  figure: supp_bellman_bias
  statement: The theorem holds for the network that it names, Procedure 6.3.2's, and for a tanh ESN.
  quantity: NRMSE of the value with the procedure's network
  source: chapter_6/bellman.csv
  measure: procedure_residual_nrmse
  criterion: procedure_residual_nrmse < 0.25 or tanh_residual_nrmse < 0.25
  correction:
    statement: LSTD works with both.
    measure: procedure_lstd_nrmse
    criterion: procedure_lstd_nrmse < 0.25 and tanh_lstd_nrmse < 0.25
  expected: corrected

- id: online-value-rule
  section: "6.5"
  figure: supp_bellman_bias
  statement: The online rule 6.12 tends to the projected fixed point, as the thesis conjectures.
  quantity: NRMSE from the LSTD answer at the end of the run
  source: chapter_6/bellman.csv
  measure: plain_from_lstd
  criterion: plain_from_lstd < 0.5 and whitened_from_lstd < 0.5
  control:
    statement: Steps that fall like 1/k² stop short.
    measure: summable_from_lstd
    criterion: summable_from_lstd > 0.8
  note: With steps like 1/k the error falls only like a small power of k.
  expected: holds

- id: lemma-6-5-1-restrictive
  section: "6.5"
  figure: supp_bellman_bias
  statement: The condition γ < 1/κ of Lemma 6.5.1 is restrictive, as the thesis warns.
  quantity: κ for a small tanh ESN
  source: chapter_6/bellman.csv
  measure: esn_condition
  criterion: discount * esn_condition > 1 and discount * delays_condition > 1
  note: The delays break it too, and rule 6.12 converges on them all the same.
  expected: holds

# Chapter 7
- id: disc-solution
  section: 7.3.1
  figure: fig_7_1
  statement: The Fourier series of the boundary data gives φ = r⁴ cos 4θ.
  quantity: largest difference on the disc
  source: chapter_7/exact.csv
  measure: series_error
  criterion: series_error < 1e-10
  expected: holds

- id: laplacian-formula
  section: 7.3.2
  figure: fig_7_3
  statement: With the printed Laplacian of a feature, the large run solves the problem.
  printed: Δfᵢ = −2 tanh·sech²
  finding: The Laplacian printed in chapter 7 lacks a factor, and gives a solution far worse than zero.
  quantity: RMS error of the large run (the zero function scores 0.32)
  source: chapter_7/ensemble.csv
  measure: large_printed_laplacian
  criterion: large_printed_laplacian < 0.01
  correction:
    statement: It needs the factor ‖Cᵢ‖².
    measure: large
    criterion: large < 0.01
  expected: corrected

- id: small-run-poor
  section: 7.3.2
  figure: fig_7_2
  statement: The small run is poor, and the large one far better.
  quantity: RMS error of the small run
  source: chapter_7/ensemble.csv
  measure: small
  criterion: small > 0.1 and large < small / 100
  expected: holds

- id: pde-gain-from-size
  section: 7.3.2
  figure: fig_7_3
  statement: More neurons and more sample points bring that gain.
  printed: a dramatic improvement
  finding: Chapter 7's gain comes from dropping the regulariser, not from more neurons and points.
  quantity: RMS error of the large run with the small run's λ
  source: chapter_7/ensemble.csv
  measure: large_swapped_ridge
  criterion: large_swapped_ridge < small / 2
  refutation:
    statement: The small run with λ = 0 is already accurate, while the large one with λ = 1e-6 is not.
    measure: small_swapped_ridge
    criterion: small_swapped_ridge < 1e-3 and large_swapped_ridge > 0.1
  expected: fails

- id: pde-converges
  section: "7.2"
  figure: supp_pde_convergence
  statement: With enough features and points, and a small enough λ, the error is as small as we like (Theorem 7.2.7).
  quantity: greatest error on the disc
  source: chapter_7/convergence.csv
  measure: best_error
  criterion: best_error < 1e-8 and best_error < smallest_size_error
  control:
    statement: A large λ, which the printed "λ > λ₀" would allow, spoils it.
    measure: largest_ridge_error
    criterion: largest_ridge_error > 0.1
  expected: holds

- id: pde-residual-bounds-error
  section: "7.2"
  figure: supp_pde_convergence
  statement: A small residual means a small error, which the thesis leaves open.
  quantity: error over the maximum principle's bound
  source: chapter_7/convergence.csv
  measure: error_over_bound
  criterion: error_over_bound <= 1
  note: The bound is the largest boundary error plus a quarter of the largest Laplacian. It needs uniform residuals, not mean squares.
  expected: holds

- id: pde-online-rule
  section: "7.2"
  figure: supp_pde_convergence
  statement: The online rule 7.1 with the step 1/k converges to the least-squares weights (Theorem 7.2.8).
  quantity: relative error at the end of the run, with λ = 1
  source: chapter_7/convergence.csv
  measure: online_error
  criterion: online_error < 0.05
  control:
    statement: Steps that fall like 1/k² stop short.
    measure: summable_error
    criterion: summable_error > 0.2
  note: With the weights and λ of section 7.3 it is too slow to make visible progress; see the figure.
  expected: holds

- id: pde-linear-operators
  section: "7.4"
  figure: supp_pde_extensions
  statement: "The method extends to other linear problems, as the thesis expects: Poisson's and the heat equation."
  quantity: greatest error for the heat equation
  source: chapter_7/extensions.csv
  measure: heat
  criterion: poisson < 1e-8 and heat < 1e-8 and disc < 1e-8
  expected: holds

- id: pde-l-shape
  section: "7.4"
  figure: supp_pde_extensions
  statement: It extends to the L-shaped domain, given the corner's singular function as one more feature.
  quantity: greatest error
  source: chapter_7/extensions.csv
  measure: enriched
  criterion: enriched < 1e-8
  control:
    statement: Without that feature the corner spoils it.
    measure: l_shape
    criterion: l_shape > 1e-3
  expected: holds

- id: pde-high-dimension
  section: "7.4"
  figure: supp_pde_extensions
  statement: It gives a useful solution of Laplace's equation in ten dimensions, at the same cost.
  quantity: relative RMS error
  source: chapter_7/extensions.csv
  measure: ball_relative
  criterion: ball_relative < 0.05
  expected: holds

# Chapter 8
- id: continuous-synchronisation
  section: "8"
  figure: supp_continuous_time
  statement: The reservoir ODE 8.1 converges to the integral 8.3.
  printed: ω∘φ⁻ᵗ in the ODE, and exp(−Aτ) in the integral
  quantity: late distance between them
  source: chapter_8/continuous.csv
  measure: printed_gap
  criterion: printed_gap < 1e-6
  correction:
    statement: The ODE needs ω∘φᵗ, and the integral exp(Aτ) with a stable A; one change alone is not enough.
    measure: corrected_gap
    criterion: corrected_gap < 1e-6 and reversed_gap > 1e-3
  expected: corrected

# Trained recurrent networks: textbook statements, not the thesis's
- id: state-space-example
  section: recurrent
  statement: A fully connected network with two inputs and three neurons is the state-space model with W_c = [1, 0, 0].
  quantity: largest difference from the compiled reservoir with the same weights
  source: recurrent/structure.csv
  measure: example_error
  criterion: example_error < 1e-12
  expected: holds

- id: unfolding
  section: recurrent
  statement: Unfolded in time, it is a feed-forward network with a layer for each step.
  quantity: largest difference in the final state
  source: recurrent/structure.csv
  measure: unfolding_error
  criterion: unfolding_error < 1e-12
  expected: holds

- id: local-control
  section: recurrent
  statement: A full-rank linearisation lets inputs steer it to any nearby state, and outputs reveal the state.
  quantity: error of the steering
  source: recurrent/structure.csv
  measure: steering_error
  criterion: full_control_rank == 3 and full_observation_rank == 3 and steering_error < 1e-10 and recovery_error < 1e-10
  control:
    statement: A decoupled neuron lowers both ranks.
    measure: decoupled_control_rank
    criterion: decoupled_control_rank < 3 and decoupled_observation_rank < 3
  expected: holds

- id: bptt-equals-rtrl
  section: recurrent
  figure: supp_gradients
  statement: BPTT and RTRL both give the gradient, for first- and second-order networks.
  quantity: largest relative difference from the complex-step derivative
  source: recurrent/gradients.csv
  measure: gradient_error
  criterion: gradient_error < 1e-10
  expected: holds

- id: truncated-bptt
  section: recurrent
  figure: supp_gradients
  statement: Truncated BPTT approaches the gradient as its depth grows.
  quantity: relative error at the greatest depth
  source: recurrent/gradients.csv
  measure: deep_error
  criterion: deep_error < shallow_error / 10
  expected: holds

- id: bptt-memory
  section: recurrent
  figure: supp_gradients
  statement: BPTT's memory grows with the length of the sequence, and RTRL's does not.
  quantity: growth of BPTT's peak memory from the shortest sequence to the longest
  source: recurrent/costs.csv
  measure: bptt_memory_growth
  criterion: bptt_memory_growth > 10 and rtrl_memory_growth < 2
  expected: holds

- id: rtrl-work
  section: recurrent
  figure: supp_gradients
  statement: RTRL needs more computation than BPTT.
  quantity: power of the number of units in RTRL's count of multiplications
  source: recurrent/costs.csv
  measure: rtrl_work_power
  criterion: rtrl_work_power > bptt_work_power + 1.5
  expected: holds

- id: second-order-parity
  section: recurrent
  figure: supp_trained_networks
  statement: A second-order network learns an automaton from short strings.
  quantity: accuracy of parity on long strings
  source: recurrent/training.csv
  measure: second_accuracy
  criterion: second_accuracy == 1
  note: Given the parity at every step, as here, a first-order network often learns it too; see the figure.
  expected: holds

- id: recurrent-approximation
  section: recurrent
  figure: supp_trained_networks
  statement: With more units, a recurrent network approximates a nonlinear system better.
  quantity: held-out NRMSE with the most units
  source: recurrent/training.csv
  measure: bptt_nrmse
  criterion: bptt_nrmse < smallest_nrmse * 0.6
  expected: holds

- id: rtrl-learns-online
  section: recurrent
  figure: supp_trained_networks
  statement: RTRL learns that system continuously, in one pass and with no reset.
  quantity: held-out NRMSE
  source: recurrent/training.csv
  measure: rtrl_nrmse
  criterion: rtrl_nrmse < untrained_nrmse / 2
  expected: holds

- id: esn-costs-less
  section: recurrent
  figure: supp_trained_networks
  statement: An ESN learns it with far less training work than BPTT.
  quantity: the ESN's held-out NRMSE
  source: recurrent/training.csv
  measure: esn_nrmse
  criterion: esn_nrmse < 0.5 and esn_work < bptt_work / 5
  expected: holds

# Past the thesis's settings: our claims, not the thesis's
- id: beyond-forecast-scalar
  section: beyond
  figure: beyond_before_and_after
  statement: From ξ alone, our settings forecast for 20 Lyapunov times.
  quantity: median valid time over the realisations
  source: beyond/summary.csv
  measure: scalar_valid_time
  criterion: scalar_valid_time >= 20
  control:
    statement: The thesis's settings do not.
    measure: thesis_valid_time
    criterion: thesis_valid_time < 5
  expected: holds

- id: beyond-forecast-full-state
  section: beyond
  figure: beyond_before_and_after
  statement: From the full state, they forecast for longer than two accurate solvers agree.
  quantity: median valid time from held-out starts, in Lyapunov times
  source: beyond/ensemble.csv
  where: setting == "full_state"
  measure: valid_time
  criterion: valid_time > 25
  note: The next claim measures the solvers. The limit here is rounding, since the one-step error is a few ulp.
  expected: holds

- id: beyond-solvers
  section: beyond
  figure: beyond_before_and_after
  statement: Past about 20 Lyapunov times, a forecast follows our sampled map and not the equations.
  quantity: Lyapunov times for which our Runge–Kutta map agrees with SciPy's DOP853
  source: beyond/solvers.csv
  measure: agreement
  criterion: 15 < agreement < 25
  expected: holds

- id: beyond-keeps-attractor
  section: beyond
  figure: beyond_before_and_after
  statement: Our long free runs keep the attractor, and show its two loops.
  quantity: second-longest H₁ bar over the third, in windows of the output
  source: beyond/ensemble.csv
  where: setting == "scalar"
  measure: loop_gap
  criterion: keeps_attractor and loop_gap > 2
  expected: holds

- id: beyond-spectrum
  section: beyond
  figure: beyond_before_and_after
  statement: From ξ alone, they recover all three Lyapunov exponents, the third within 2%.
  quantity: median third exponent (true −14.57)
  source: beyond/summary.csv
  measure: scalar_lambda_3
  criterion: abs(scalar_lambda_3 / 14.5723 + 1) < 0.02 and abs(scalar_lambda_1 - 0.9056) < 0.01 and abs(scalar_lambda_2) < 0.01
  expected: holds

- id: beyond-eigenvalues
  section: beyond
  figure: beyond_before_and_after
  statement: They recover all three eigenvalues at the wing's fixed point.
  quantity: median of the largest error
  source: beyond/summary.csv
  measure: scalar_eigenvalue_error
  criterion: scalar_eigenvalue_error < 1e-4
  expected: holds

- id: beyond-needs-contraction
  section: beyond
  figure: beyond_third_exponent
  statement: A reservoir that contracts more slowly than the third exponent hides it, however good the fit.
  quantity: third exponent of such networks that keep the attractor
  source: beyond/contraction.csv
  where: keeps_attractor and conditional_exponent > true_third
  measure: lambda_3
  criterion: lambda_3 / true_third < 0.9
  expected: holds

- id: beyond-other-systems
  section: beyond
  figure: beyond_other_systems
  statement: The same search recovers the largest exponent of four other systems from one variable.
  quantity: relative error of the largest exponent
  source: beyond/systems.csv
  where: system != "lorenz"
  measure: first_error
  criterion: first_error < 0.1 and valid_time > 3
  expected: holds
