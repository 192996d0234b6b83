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
