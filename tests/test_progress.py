import pytest

from itss import ITSSFPCM
from itss.progress import observe_progress, track_steps


def test_nested_loops_subdivide_steps_and_break_ends_loop():
    fractions = []
    with observe_progress(lambda progress: fractions.append(progress.fraction)):
        for _ in track_steps("ab"):
            for index in track_steps(range(4)):
                if index == 1:
                    break
    assert fractions == [0, 0, 0.125, 0.5, 0.5, 0.625]


def test_listener_cancels_fit_and_is_removed_afterwards():
    def cancel_halfway(progress):
        if progress.loops[0].index == 50:
            raise KeyboardInterrupt

    model, X = ITSSFPCM(2, tol=0, max_iter=100), [[0], [1], [9], [10]]
    with pytest.raises(KeyboardInterrupt), observe_progress(cancel_halfway):
        model.fit(X)
    assert model.fit(X).n_iter_ == 100
