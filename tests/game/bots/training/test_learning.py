import numpy as np
import pytest

from game.bots.neural.features import SITUATION_WORDS
from game.bots.neural.judging import network_for
from game.bots.neural.network import SHIPPED_WEIGHTS, Network
from tests.game.bots.hands import require_training_group
from tests.support.commands import run_command

require_training_group()

from game.bots.training import networks, optimiser, selfplay, session  # noqa: E402
from game.bots.training.layers import finish, passes_of  # noqa: E402
from game.bots.training.learner import STAKE_LOSS_WEIGHT, Learner, add_gradient  # noqa: E402
from game.bots.training.simulator import GAME  # noqa: E402

NETWORK = network_for(3)


@pytest.fixture(scope="module")
def samples():
    return selfplay.self_play(networks.widened(NETWORK, seed=0), 500, seed=1, players=3)[0]


def judged(network, samples):
    """The chances and extra stakes, as they are worked out in serving."""
    rows = (np.split(words, [SITUATION_WORDS]) for words in samples["words"])
    return np.array([network.judge(situation, move[None]) for situation, move in rows], float).T[0]


def test_the_gradient_is_the_slope_of_the_loss(samples):
    network, gradient, some = networks.untrained(seed=2), networks.blank(), samples[:40]
    won, points = some["target"].T

    def loss():
        chances, extras = judged(network, some)
        misses = STAKE_LOSS_WEIGHT / 2 * (extras - points + 2 * won - 1) ** 2
        return (misses - won * np.log(chances) - (1 - won) * np.log(1 - chances)).sum()

    (last,) = passes_of(network, 1)
    add_gradient(last, some, gradient.parameters)
    finish(last, gradient.parameters)
    for layer, both in zip(network.layers, gradient.layers, strict=True):
        for values, slopes in ((layer[:-1], both[:-1]), (layer[-1], both[-1])):
            steepness, before, kept = np.linalg.norm(slopes), loss(), values.copy()
            values += 3e-3 * slopes / steepness
            assert loss() - before == pytest.approx(3e-3 * steepness, rel=0.05)
            values[:] = kept


def test_layers_that_do_not_fill_their_lanes_are_refused():
    with pytest.raises(ValueError, match="multiples of 64"):
        passes_of(NETWORK, 1)


def test_learning_lowers_the_error(samples):
    learner = Learner(networks.untrained(seed=1), 3)
    errors = [learner.learn([samples], rate=2e-3) for _ in range(3 * optimiser.WARM_UP - 1)]
    assert errors[-1] < errors[0] / 4


def test_each_round_is_learnt_from_twice(monkeypatch):
    learner, seen = Learner(networks.untrained(seed=1), 3), []
    monkeypatch.setattr(session, "ROUND", 1)
    monkeypatch.setattr(session, "ROUNDS_KEPT", 2)
    monkeypatch.setattr(learner, "learn", lambda batches, rate: seen.append(batches))
    list(session.train(learner, games=5, seed=1))
    assert list(map(len, seen)) == [1, 1, 2, 2, 2]
    assert all(later[1] is first[0] for first, later in zip(seen, seen[2:], strict=False))


def test_a_widened_network_gives_the_same_answers(samples):
    inputs, first, second, *rest = networks.WIDTHS
    wider = networks.widened(NETWORK, 1, (inputs, 3 * first, second + 64, *rest))
    assert judged(wider, samples[:50]) == pytest.approx(judged(NETWORK, samples[:50]), abs=1e-4)
    with pytest.raises(ValueError, match="do not fit"):
        networks.widened(wider, 1)


def test_targets_are_the_seats_next_estimate_and_part_of_its_surprise():
    game, steps = np.zeros(1, GAME)[0], np.zeros(3, selfplay.SAMPLE)
    game["stake"] = 2  # the landlord went out with a bomb
    steps["seat"], steps["trace"], steps["stake"] = [0, 1, 0], 0.5, 1
    steps["best"][2], steps["expected"][2] = (0.6, 0.5), (0.5, 0.25)
    selfplay.set_targets(game, steps)
    first, farmers, last = steps["target"].tolist()
    assert (last, farmers) == ([1, 2], [0, -2])
    assert first == pytest.approx([0.6 + 0.5 * (1 - 0.5), 0.5 + 0.5 * (2 - 0.25)])


def test_the_command_starts_from_given_weights(tmp_path, samples):
    run_command("train", str(tmp_path), "--games=1", f"--start={SHIPPED_WEIGHTS[3]}")
    trained = Network.load(tmp_path / "master.npz")
    assert judged(trained, samples[:50]) == pytest.approx(judged(NETWORK, samples[:50]), abs=0.02)


@pytest.mark.parametrize("name", ["missing.npz", "text.npz", "other.npz", "array.npy"])
def test_weights_that_cannot_be_started_from_are_named(tmp_path, capsys, name):
    (tmp_path / "text.npz").write_text("not weights")
    np.savez(tmp_path / "other.npz", widths=[3, 2], parameters=np.zeros(8))
    np.save(tmp_path / "array.npy", np.zeros(8))
    with pytest.raises(SystemExit, match="2"):
        run_command("train", str(tmp_path / "run"), f"--start={tmp_path / name}")
    assert f"{tmp_path / name} is not the weights" in capsys.readouterr().err
    assert not (tmp_path / "run").exists()


def test_the_command_trains_from_nothing_and_resumes(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(optimiser, "WARM_UP", 1)

    def games_after(games):
        run_command("train", str(tmp_path / "run"), f"--games={games}")
        return Learner.load(tmp_path / "run" / session.CHECKPOINT).games

    first = games_after(100)
    weights = Network.load(tmp_path / "run" / "master.npz").parameters
    assert "100%" in capsys.readouterr().err
    assert games_after(first + 1) > first >= 100
    assert f"Resuming after {first} games" in capsys.readouterr().out
    assert (Network.load(tmp_path / "run" / "master.npz").parameters != weights).any()


def test_two_players_have_weights_and_a_run_of_their_own(tmp_path, capsys):
    run_command("train", str(tmp_path), "--games=1", "--players=2")
    assert {path.name for path in tmp_path.iterdir()} == {session.CHECKPOINT, "master_two.npz"}
    with pytest.raises(SystemExit, match="2"):
        run_command("train", str(tmp_path))
    assert "is from a run with --players 2" in capsys.readouterr().err


def test_a_two_player_game_teaches_one_seat_a_win_and_the_other_a_loss():
    samples, games = selfplay.self_play(networks.widened(network_for(2), 0), 500, seed=1, players=2)
    lasts = samples[samples["seat"] != np.roll(samples["seat"], -1)]
    assert lasts["seat"].tolist() == [0, 1] * games
    assert lasts["target"][:, 0].reshape(games, 2).sum(axis=1).tolist() == [1] * games


def test_an_interrupted_run_keeps_its_work(tmp_path, monkeypatch):
    def interrupted(learner, games, seed):
        learner.games = 7
        yield 0.0
        raise KeyboardInterrupt

    monkeypatch.setattr(session, "train", interrupted)
    with pytest.raises(SystemExit, match="130"):
        run_command("train", str(tmp_path))
    assert np.load(tmp_path / session.CHECKPOINT)["games"] == 7


@pytest.mark.parametrize("content", [b"", b"not a checkpoint", b"PK\x03\x04cut short"])
def test_a_damaged_checkpoint_is_named_and_left_alone(tmp_path, capsys, content):
    checkpoint = tmp_path / session.CHECKPOINT
    checkpoint.write_bytes(content)
    with pytest.raises(SystemExit, match="2"):
        run_command("train", str(tmp_path))
    assert f"{checkpoint} is not a checkpoint" in capsys.readouterr().err
    assert checkpoint.read_bytes() == content


def test_a_folder_that_cannot_be_made_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="2"):
        run_command("train", str(tmp_path / "file" / "run"))
    assert "cannot write to" in capsys.readouterr().err
