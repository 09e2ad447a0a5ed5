import numpy as np
import pytest
from django.core.management import call_command

from game.bots.neural.features import WORDS
from game.bots.neural.network import PARAMETERS, Network
from tests.game.bots.hands import require_training_group

require_training_group()

from game.bots.training import selfplay, session  # noqa: E402
from game.bots.training.layers import UNITS, first_layer, gradient_of, upper_layers  # noqa: E402
from game.bots.training.learner import BATCH, Learner  # noqa: E402
from game.bots.training.simulator import GAME  # noqa: E402


@pytest.fixture(scope="module")
def samples():
    play, network = selfplay.SelfPlay(seed=1), Learner(seed=1).player
    while play.samples < BATCH:
        play.step(network)
    return play.memory.rows[:BATCH], play.memory.targets[:BATCH]


def test_the_gradient_is_the_slope_of_the_loss(samples):
    rows, network = samples[0][:32], Learner(seed=2).player

    def layers():
        hidden = np.zeros((len(rows), UNITS), np.float32)
        first_layer(network.weights[0], network.biases[0], rows, np.arange(len(rows) + 1), hidden)
        return upper_layers(network, hidden)

    gradient = Network.over(np.zeros(PARAMETERS, np.float32))
    gradient_of(network, rows, layers(), np.ones((len(rows), 2), np.float32), gradient)
    parts = zip(network.weights + network.biases, gradient.weights + gradient.biases, strict=True)
    for values, slopes in parts:
        steepness, before = np.linalg.norm(slopes), layers()[-1].sum()
        values += 1e-3 * slopes / steepness
        assert layers()[-1].sum() - before == pytest.approx(1e-3 * steepness, rel=0.05)


def test_learning_lowers_the_error(samples):
    learner = Learner(seed=1)
    errors = [learner.learn(*samples, rate=1e-3) for _ in range(40)]
    assert errors[-1] < errors[0] / 4


def test_targets_blend_the_result_with_the_seats_own_later_estimates():
    game, steps = np.zeros(1, GAME)[0], np.zeros(3, selfplay.STEP)
    game["doublings"] = 1  # the landlord went out with a bomb
    steps["seat"], steps["trust"] = [0, 1, 0], 0.4
    steps["chance"], steps["points"] = [0.1, 0.3, 0.5], [-0.8, -0.4, 0.25]
    memory = selfplay.Memory(
        np.zeros((3, WORDS), np.int64), np.zeros((3, 2), np.float32), np.zeros(2, np.int64)
    )
    selfplay.remember(game, steps, memory)
    last, first, farmers = memory.targets.tolist()
    assert (last, farmers) == ([1, 1], [0, -1])
    assert first == pytest.approx([0.8, 0.6 * 2 + 0.4 * 0.25 - 0.6])


def test_the_command_trains_from_nothing_and_resumes(tmp_path, capsys):
    def games_after(games):
        call_command("train", str(tmp_path / "run"), f"--games={games}")
        learner = Learner(seed=0)
        learner.restore(tmp_path / "run" / session.CHECKPOINT)
        return learner.games

    first = games_after(100)
    weights = Network.load(tmp_path / "run" / session.WEIGHTS).parameters
    assert "100%" in capsys.readouterr().err
    assert games_after(first + 1) > first >= 100
    assert f"Resuming after {first} games" in capsys.readouterr().out
    assert (Network.load(tmp_path / "run" / session.WEIGHTS).parameters != weights).any()


def test_an_interrupted_run_keeps_its_work(tmp_path, monkeypatch):
    def interrupted(learner, games, seed):
        learner.games = 7
        yield 0.0
        raise KeyboardInterrupt

    monkeypatch.setattr(session, "train", interrupted)
    with pytest.raises(SystemExit, match="130"):
        call_command("train", str(tmp_path))
    assert np.load(tmp_path / session.CHECKPOINT)["games"] == 7


@pytest.mark.parametrize("content", [b"", b"not a checkpoint", b"PK\x03\x04cut short"])
def test_a_damaged_checkpoint_is_named_and_left_alone(tmp_path, capsys, content):
    checkpoint = tmp_path / session.CHECKPOINT
    checkpoint.write_bytes(content)
    with pytest.raises(SystemExit, match="2"):
        call_command("train", str(tmp_path))
    assert f"{checkpoint} is not a checkpoint" in capsys.readouterr().err
    assert checkpoint.read_bytes() == content


def test_a_folder_that_cannot_be_made_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="2"):
        call_command("train", str(tmp_path / "file" / "run"))
    assert "cannot write to" in capsys.readouterr().err
