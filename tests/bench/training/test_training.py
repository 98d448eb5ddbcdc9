import numpy as np
import pytest

from bench.proof.prover import QUICK_WIN_WEIGHTS_FILE
from bench.training import quick_wins
from bench.training.__main__ import main
from bench.training.fitting import fit, initial_parameters, parameters_of
from bench.training.gradient import add_gradient
from bench.training.self_play import play_games
from cpu.engine.network import weights_from
from cpu.engine.workspace import new_workspace


@pytest.fixture(scope="module")
def parameters():
    return initial_parameters(np.random.default_rng(1))


@pytest.fixture(scope="module")
def samples(parameters):
    return play_games(parameters, games=100, nodes=300, seed=1)


def loss_and_gradient(parameters, samples):
    slope = weights_from(0 * parameters)
    loss = add_gradient(new_workspace(), weights_from(parameters), slope, samples)
    return loss, parameters_of(slope)


def test_the_same_seed_plays_the_same_games(parameters, samples):
    assert (play_games(parameters, games=100, nodes=300, seed=1) == samples).all()


def test_labels_are_chances_and_the_best_move_is_a_candidate(samples):
    assert ((samples["win_chance"] >= 0) & (samples["win_chance"] <= 1)).all()
    assert not (samples["best"] & ~samples["candidates"]).any()


def test_for_proofs_a_win_is_worth_less_the_more_replies_it_must_meet():
    samples = quick_wins.play_games(np.load(QUICK_WIN_WEIGHTS_FILE), games=100, nodes=300, seed=1)
    is_blues = np.bitwise_count(samples["mine"] | samples["theirs"]) % 2 == 0
    blue_chances = np.where(is_blues, samples["win_chance"], 1 - samples["win_chance"])
    assert 0 < blue_chances.min() < np.median(blue_chances) < 0.25 < 0.9 < blue_chances.max() < 1
    assert not (samples["best"] & ~samples["candidates"]).any()


@pytest.mark.parametrize("field", ["patterns", "policy", "steering", "mixing", "phases", "value"])
def test_the_gradient_matches_finite_differences(parameters, samples, field):
    _, gradient = loss_and_gradient(parameters, samples)
    only_field = weights_from(0 * parameters)
    only_field[field] = weights_from(gradient)[field]
    step = 1e-3 * parameters_of(only_field) / np.linalg.norm(parameters_of(only_field))
    ahead, _ = loss_and_gradient(parameters + step, samples)
    behind, _ = loss_and_gradient(parameters - step, samples)
    assert (ahead - behind) / 2 == pytest.approx(gradient @ step, rel=0.02)


def test_fitting_lowers_the_loss(parameters, samples):
    fitted, _ = fit(parameters, samples, epochs=100, random=np.random.default_rng(1))
    assert loss_and_gradient(fitted, samples)[0] < 0.95 * loss_and_gradient(parameters, samples)[0]


def test_a_run_that_was_stopped_ends_with_the_weights_of_one_that_was_not(tmp_path):
    def train(name, generations, processes):
        sizes = ["--batches", "2", "--games-per-batch", "5", "--nodes", "100"]
        counts = ["--generations", str(generations), "--processes", str(processes)]
        main([str(tmp_path / name), *sizes, *counts])

    train("whole", generations=2, processes=2)
    train("stopped", generations=1, processes=1)
    for name in ("weights-0.npy", "games-0-1.npy"):
        (tmp_path / "stopped" / name).unlink()
    kept = (tmp_path / "stopped" / "games-0-0.npy").stat()
    train("stopped", generations=2, processes=1)
    whole, stopped = (np.load(tmp_path / name / "weights-1.npy") for name in ("whole", "stopped"))
    assert (whole == stopped).all()
    assert (tmp_path / "stopped" / "games-0-0.npy").stat().st_mtime_ns == kept.st_mtime_ns
