"""Fitting the constants of `cpu.evidence.odds` to the members of simulated sites."""

from collections.abc import Iterator, Sequence
from statistics import fmean, quantiles

import numpy as np
from msgspec.structs import replace

from bench.evidence.site import Kind, Subject
from cpu.evidence.odds import FLAT_LOG_ODDS, Constants, Curve, curve_for, features, log_odds
from cpu.evidence.timing import is_flat
from cpu.findings import Goal, Problem
from games.levels import TOP_RUNG

SETTLED_AFTER = 20  # Games. Earlier ratings say too little of strength.
RIDGE = 1.0  # Keeps a weight finite where one side of the data is all found.
NEWTON_STEPS = 20
MOST_ENGINE_FINDS = 0.97  # A real cheat's engine is not the judge's twin.
ONE_HONEST_IN = 200  # Is flagged on these sites. It leaves room for the aim of 1 in 100 on others.


def fit(subjects: Sequence[Subject]) -> Constants:
    """Honest players at the top rung are left out, since they are the engine."""
    honest = [each for each in subjects if each.kind in (Kind.STEADY, Kind.IMPROVER)]
    faced = [each for subject in honest for each in _faced(subject, SETTLED_AFTER)]
    strongest = round(fmean(each.rating.value for each in honest if each.rung == TOP_RUNG - 1))
    curves = {
        goal: _curve([each for each in faced if curve_for(each[0]) is goal], strongest)
        for goal in (Goal.CHAIN, Goal.WIN, Goal.DEFENCE)
    }
    cheats = (each for each in subjects if each.kind is Kind.ALWAYS)
    finds = fmean(
        problem.found for each in cheats for problem, _ in _faced(each, each.honest_games)
    )
    constants = Constants(
        curves,
        strongest,
        engine_finds=round(min(finds, MOST_ENGINE_FINDS), 2),
        threshold=0,
    )
    peaks = [_peak(each, constants) for each in honest]
    threshold = quantiles(peaks, n=ONE_HONEST_IN, method="inclusive")[-1]
    return replace(constants, threshold=round(threshold, 1))


def _peak(subject: Subject, constants: Constants) -> float:
    weights = list(enumerate(log_odds(subject.performances, constants), start=1))
    top = max(weight for _games, weight in weights)
    return max(
        weight + FLAT_LOG_ODDS * is_flat(subject.thoughts[:games])
        for games, weight in weights
        if weight + FLAT_LOG_ODDS >= top
    )


def _faced(subject: Subject, first_game: int) -> Iterator[tuple[Problem, float]]:
    for rating, problems in subject.performances[first_game:]:
        for problem in problems:
            yield problem, rating.value


def _curve(faced: Sequence[tuple[Problem, float]], strongest: int) -> Curve:
    """Logistic regression, by Newton's method."""
    inputs = np.array([features(problem, min(rating, strongest)) for problem, rating in faced])
    found = np.array([problem.found for problem, _rating in faced])
    weights = np.zeros(inputs.shape[1])
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        slope = inputs.T @ (found - chances) - RIDGE * weights
        bend = inputs.T * (chances * (1 - chances)) @ inputs + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(bend, slope)
    return Curve(*(round(float(weight), 2) for weight in weights))
