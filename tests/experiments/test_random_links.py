"""The verdict and the caption of random links, against counts taken from the player's payload.

The expected values use neither `Run` nor `itss.metrics`. The browser's rings are checked on the
same links in tests/e2e/test_player.py.
"""

import re
from base64 import b64decode
from collections import Counter

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from itss import FPCM
from tests.fixtures.random_links import open_random_links

RESULT_WORDS = r"(?i)\b(hurts?|helps?|steals?|drags?|spends?|cuts?|enough|best case|too few to)\b"


@pytest.fixture(scope="module")
def links():
    return open_random_links(220)


def assign_rows(rows, centers, penalties=0.0):
    squared_distances = ((rows[:, None] - np.array(centers)) ** 2).sum(axis=2)
    return (squared_distances + penalties).argmin(axis=1)


def count_best_matching(labels, clusters):
    table = np.zeros((clusters.max() + 1, labels.max() + 1), dtype=int)
    np.add.at(table, (clusters[labels >= 0], labels[labels >= 0]), 1)
    return table[linear_sum_assignment(table, maximize=True)].sum()


class Picture:
    """What a reader can count in the last frame."""

    def __init__(self, link):
        points, frame = link.payload["points"], link.payload["panels"][0]["frames"][-1]
        n_rows = points["target_count"]
        self.rows = np.frombuffer(b64decode(points["xy"]), "<f8").reshape(-1, 2)[:n_rows]
        self.labels = np.frombuffer(b64decode(points["labels"]), "<i4")[:n_rows]
        clusters = assign_rows(self.rows, frame["c"], np.array(frame["r"]))
        self.n_scored = (self.labels >= 0).sum()
        self.n_correct = (np.array(frame["class_indices"])[clusters] == self.labels).sum()
        self.n_matched = count_best_matching(self.labels, clusters)
        self.n_fcm = self.count_nearest(link.payload["fcm_centers"])
        self.n_largest = max(Counter(self.labels[self.labels >= 0]).values())
        self.has_empty_cluster = len(set(clusters)) < len(frame["c"])
        self.margin = max(0.02 * self.n_scored, 2)

    def count_nearest(self, centers):
        return count_best_matching(self.labels, assign_rows(self.rows, centers))

    def matches_share(self, text, count):
        share = 100 * count / self.n_scored
        bounds = {"over 99": (99, 100), "under 1": (0, 1)}
        if text in bounds:
            return bounds[text][0] < share < bounds[text][1]
        return abs(int(text) - share) <= (0 if text in ("0", "100") else 0.5001)


def count_without_source(link, picture):
    settings, start = link.settings, link.payload["panels"][0]["frames"][0]["v"]
    if settings.start == "representatives" and not settings.start_points:
        start = link.payload["fcm_centers"]
    model = FPCM(len(start), alpha=settings.alpha, beta=settings.beta, init=start)
    return picture.count_nearest(model.fit(link.run.dataset.target).cluster_centers_)


def find_contradictions(link):
    settings, picture, (outcome, _, details, warnings) = (
        link.settings,
        Picture(link),
        link.evaluation,
    )
    shares, warning_text = re.findall(r"((?:over |under )?\d+)%", details), " ".join(warnings)
    gain, matched_gain = picture.n_correct - picture.n_fcm, picture.n_matched - picture.n_fcm
    mistakes = re.search(r"([\d,]+) mistakes? in ([\d,]+)", details)
    *_, previous_J, J = np.inf, *link.payload["curve"]["values"][1:]
    is_unfinished = abs(previous_J - J) > max(settings.tol, 1e-6) * J
    has_transfer = settings.label_ratio or settings.gamma1 or settings.gamma2
    checks = {
        "accuracy differs from the colors": picture.matches_share(shares[0], picture.n_correct),
        "FCM's accuracy is wrong": picture.matches_share(shares[1], picture.n_fcm),
        "mistake count differs from the colors": not mistakes
        or [int(each.replace(",", "")) for each in mistakes.groups()]
        == [picture.n_scored - picture.n_correct, picture.n_scored],
        "name warning is wrong": ("wrong class names" in warning_text)
        == (picture.n_correct < picture.n_matched),
        "empty cluster warning is wrong": ("no target rows" in warning_text)
        == picture.has_empty_cluster,
        "iteration warning is wrong": ("iteration limit" in warning_text) == is_unfinished,
        "tie with a clear difference": outcome != "tie"
        or max(abs(gain), abs(matched_gain)) <= picture.margin,
        "no winner without a reason": outcome != "unknown"
        or bool(warnings or len(re.findall(r"\.( |$)", details)) > 1),
    }
    if outcome in ("helps", "hurts"):
        n_control = count_without_source(link, picture)
        checks |= {"winner without transfer": has_transfer, "winner too early": not is_unfinished}
    if outcome == "helps":
        checks |= {
            "helps within the margin": gain > picture.margin,
            "helps with an empty cluster": not picture.has_empty_cluster,
            "helps below the largest class": picture.n_correct > picture.n_largest,
            "helps as much without source": picture.n_correct - n_control > picture.margin,
        }
    if outcome == "hurts":
        checks |= {
            "hurts within the margin": -matched_gain > picture.margin,
            "hurts as much without source": n_control - picture.n_matched > picture.margin,
        }
    return [name for name, is_satisfied in checks.items() if not is_satisfied]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_verdict_agrees_with_picture(links):
    failures = [(name, link.query) for link in links for name in find_contradictions(link)]
    assert not failures, Counter(name for name, _ in failures)


def test_links_reach_every_outcome(links):
    counts = Counter(link.evaluation.outcome for link in links)
    assert min(counts[outcome] for outcome in ("helps", "hurts", "tie", "unknown")) >= 15


def test_caption_and_title_state_no_result(links):
    texts = {text for link in links for text in (link.caption, link.run.dataset.name)}
    assert [text for text in texts if re.search(RESULT_WORDS, text)] == []
