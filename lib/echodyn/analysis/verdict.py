"""From the evidence to a verdict."""

from echodyn.analysis.evidence import Evidence
from echodyn.analysis.growth import Growth
from echodyn.analysis.surrogates import SURROGATES
from echodyn.analysis.trust import Check

CHAOTIC = "chaotic"
REGULAR = "regular"
NOISE_LIKE = "noise-like"
UNDECIDED = "undecided"

# A model of a cycle finds an exponent of zero only roughly, so growth counts from this much for each cycle.
_LEAST_GROWTH_PER_CYCLE = 0.05
# It must clear that by one standard error, and by up to four where unexplained kicks, which can mimic it, are strong.
_ERRORS_PER_KICK = 2
_MOST_ERRORS = 4
# Cycles are the main thing in a series if they predict this share of its later variance.
_CYCLE_SHARE = 1 / 3
# What cycles leave beyond this share is too little for chaos to hide in.
_NEARLY_ALL = 0.9999
# Noise is not forecast to within this many standard deviations, as a decay or a few smooth cycles are.
_EXACT_ERROR = 1e-3


def _nonlinearity(evidence: Evidence) -> Check:
    test = evidence.surrogates
    finding = (
        f"{'from cycle to cycle, ' if test.is_between_cycles else ''}"
        f"nearest neighbours predict a linear model's errors with a correlation of {test.correlation:.2f}, "
        f"against at most {max(test.surrogates):.2f} in {SURROGATES} surrogates"
    )
    return Check("nonlinear", test.is_nonlinear, finding, "Noise with the same spectrum and values does about as well.")


def _model(evidence: Evidence) -> Check:
    if not evidence.fits:
        return Check("modelled", False, "no nonlinear model could be fitted", "Longer unbroken stretches may help.")
    comparison = "above" if evidence.gain > 0 else "below"
    finding = (
        f"the nonlinear model's log-likelihood, less the price of its weights, is {abs(evidence.gain):,.0f} "
        f"{comparison} that of the best linear model, with or without cycles"
    )
    advice = "That shows only that no better model was found; a longer or cleaner series may give one."
    return Check("modelled", evidence.beats_simple_models, finding, advice)


def _growth(growth: Growth | None) -> Check:
    if growth is None:
        return Check("unstable", False, "there is no model to measure the growth of errors in")
    if growth.is_outdone:
        finding = "another kind of forecast outdoes the model by far, so the growth of errors in it is not believed"
        return Check("unstable", False, finding, "Sharp spikes and long rests are hard to model; more cycles may help.")
    if growth.loses_cycles:
        finding = "the model drifts off cycles that the data keep to, so the growth of errors in it is not believed"
        return Check("unstable", False, finding, "The series may be regular, with more tones than were found.")
    advice = "Noise or outside forcing may drive the series, or its chaos may be too weak or too intricate to resolve."
    if growth.is_noise_driven:
        finding = "the model leaves so much of the series to chance that the growth of errors in it says nothing"
        return Check("unstable", False, finding, advice)
    rate = growth.rate * growth.cycle
    error = growth.sampling_error * growth.cycle
    change = f"{rate:+.2f} ± {error:.2f}"
    finding = f"in the best model, the logarithm of a small error changes by {change} in {growth.cycle:.0f} steps"
    standard_errors = min(1 + _ERRORS_PER_KICK * growth.kicks, _MOST_ERRORS)
    return Check("unstable", rate - standard_errors * error > _LEAST_GROWTH_PER_CYCLE, finding, advice)


def _cycles(evidence: Evidence) -> Check:
    if evidence.wandering_period:
        finding = "the phase wanders, but without noise the model keeps to one cycle, and cycles vary as noise would"
        return Check("steady cycles", True, finding)
    finding = "the first three fifths hold no sharp cycle"
    if len(evidence.periods):
        finding = f"the cycles of the first three fifths predict {evidence.cycle_share:.0%} of the variance of the rest"
    return Check("steady cycles", evidence.cycle_share > _CYCLE_SHARE, finding)


def decide(evidence: Evidence, growth: Growth | None, step_error: float = 1) -> tuple[str, list[Check]]:
    """The verdict, and the checks that it follows from. `step_error` is that of forecasts of one step."""
    checks = [_nonlinearity(evidence), _model(evidence), _growth(growth), _cycles(evidence)]
    is_nonlinear, is_modelled, is_unstable, has_cycles = (check.passed for check in checks)
    if evidence.cycle_share > _NEARLY_ALL or evidence.wandering_period:
        return REGULAR, checks
    if is_nonlinear and is_modelled and is_unstable:
        return CHAOTIC, checks
    # Weak chaos has sharp cycles too. So they must explain all that a nonlinear model does, or it must be stable.
    is_stable = (
        growth is not None and (growth.rate + 2 * growth.sampling_error) * growth.cycle < -_LEAST_GROWTH_PER_CYCLE
    )
    hints_at_chaos = is_nonlinear and is_unstable and evidence.gain > 0
    if has_cycles and (is_stable or not (is_modelled or hints_at_chaos)):
        return REGULAR, checks
    hints_at_dynamics = is_nonlinear or (is_modelled and evidence.surrogates.beats_all)
    if not hints_at_dynamics and not has_cycles and step_error > _EXACT_ERROR:
        return NOISE_LIKE, checks
    return UNDECIDED, checks
