"""Fits the network to labelled positions with Adam."""

from itertools import product

import numpy as np
from numpy.random import Generator

from bench.training.gradient import Samples, add_gradient
from cpu.engine import records
from cpu.engine.network import Floats, WeightFields, Weights, weights_from
from cpu.engine.patterns import DIGITS, SPANS
from cpu.engine.workspace import new_workspace

BATCH = 512
INITIAL_SPREAD = 0.05
PEAK_RATE = 4e-3
WEIGHT_DECAY = 0.02
MEAN_MEMORY, SQUARE_MEMORY, EPSILON = 0.9, 0.99, 1e-6
PARAMETER_COUNT = records.dtype_of(WeightFields).itemsize // np.float32().itemsize


def _mirror_images() -> list[int]:
    """For each pattern, the number of the same line read from its other end."""
    lines = [(span, digits) for span in SPANS for digits in product(DIGITS, repeat=sum(span))]
    numbers = {line: number for number, line in enumerate(lines)}
    return [numbers[span[::-1], digits[::-1]] for span, digits in lines]


_MIRROR_IMAGES = np.array(_mirror_images())


def parameters_of(weights: Weights) -> Floats:
    """The same memory as a flat array."""
    return np.asarray(weights).reshape(1).view(np.float32)


def initial_parameters(random: Generator) -> Floats:
    weights = weights_from(random.normal(0, INITIAL_SPREAD, PARAMETER_COUNT))
    _symmetrise(weights)
    return parameters_of(weights)


def fit(start: Floats, samples: Samples, epochs: int, random: Generator) -> tuple[Floats, float]:
    """The improved parameters, and their mean loss during the last epoch."""
    work, weights, slope = new_workspace(), weights_from(start), weights_from(start)
    parameters, gradient = parameters_of(weights), parameters_of(slope)
    mean, square = np.zeros_like(start), np.zeros_like(start)
    batches = max(1, len(samples) // BATCH)
    for rates in np.linspace(PEAK_RATE, 0, epochs * batches, dtype=np.float32).reshape(epochs, -1):
        loss = 0.0
        shuffled = samples[random.permutation(len(samples))]
        for rate, batch in zip(rates, np.array_split(shuffled, batches), strict=True):
            gradient[:] = 0
            loss += add_gradient(work, weights, slope, batch)
            _symmetrise(slope)
            mean += (1 - MEAN_MEMORY) * (gradient - mean)
            square += (1 - SQUARE_MEMORY) * (gradient * gradient + EPSILON - square)
            parameters -= rate * (mean / np.sqrt(square) + WEIGHT_DECAY * parameters)
    return parameters, loss / len(samples)


def _symmetrise(weights: Weights) -> None:
    """Make a line read the same from both ends, so that turning the board changes nothing."""
    weights.patterns[:] += weights.patterns[_MIRROR_IMAGES]
