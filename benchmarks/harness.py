"""Timing and table-making that the benchmarks share."""

import gc
import os
import resource
import time
from functools import partial

import numpy as np
import pandas as pd

ENOUGH = 3.0  # seconds of one contender, after which more rounds add little


def processor_time():
    """Return the seconds that this process, its threads and its finished children have run."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def race(contenders, rounds=7):
    """Return each contender's best time. They take turns, so a busy moment slows them alike."""
    best = dict.fromkeys(contenders, float("inf"))
    spent = dict.fromkeys(contenders, 0.0)
    for _ in range(rounds):
        for name, work in contenders.items():
            if spent[name] < ENOUGH:
                gc.collect()
                started = processor_time()
                work()
                elapsed = processor_time() - started
                best[name], spent[name] = min(best[name], elapsed), spent[name] + elapsed
    return best


def duration(seconds):
    for unit, scale in ("s", 1), ("ms", 1e3), ("µs", 1e6):
        if seconds * scale >= 1 or unit == "µs":
            return f"{seconds * scale:.3g} {unit}"
    raise AssertionError


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*names):
    row(*names)
    row(*["---"] * len(names))


def compare(title, contenders, calls=1):
    """Print puretree's time, and how many times as long each peer takes."""
    contenders["puretree"]()  # compiles what this table needs
    times = race({name: partial(repeat, work, calls) for name, work in contenders.items() if work})
    ratios = [f"{times[n] / times['puretree']:.1f}" if n in times else "" for n in contenders]
    row(title, duration(times["puretree"] / calls), *ratios[1:])


def repeat(work, calls):
    for _ in range(calls):
        work()


def floats(draw, rows, columns, classes=2):
    """Normal features. The label is a noisy, non-linear score of five, or its quantile."""
    X = draw.normal(size=(rows, columns))
    score = X[:, 0] + X[:, 1] * X[:, 2] + np.sin(2 * X[:, 3]) + 0.5 * X[:, 4]
    score += 0.5 * draw.normal(size=rows)
    if classes is None:
        return X, score
    return X, np.searchsorted(np.quantile(score, np.arange(1, classes) / classes), score)


def booleans(draw, rows, columns):
    """Fair coins. The label is a noisy weighted vote of the first ten."""
    X = draw.random((rows, columns)) < 0.5
    score = X[:, :10] @ np.linspace(1, 2, 10) + 0.5 * draw.normal(size=rows)
    return X, (score > np.median(score)).astype(int)


def real(name):
    """Return a public table as features and labels, or None without the data folder."""
    if not (folder := os.environ.get("PURETREE_DATA")):
        return None
    if name == "titanic":
        pair = (pd.read_csv(f"{folder}/purdue/titanic-train.{end}") for end in ("data", "label"))
        return next(pair).to_numpy(), next(pair).to_numpy().ravel()
    if name == "letter":
        table = pd.read_csv(f"{folder}/public/letter-recognition.data", header=None)
        return table.iloc[:, 1:].to_numpy(), table[0].to_numpy(str)
    if name == "diamonds":
        table = pd.read_csv(f"{folder}/suite/numeric/diamonds.csv")
        return table.drop(columns=["fold", "y"]), table["y"]
    options = {"header": None, "skipinitialspace": True, "na_values": "?"}
    table = pd.read_csv(f"{folder}/public/adult.data", **options).add_prefix("c")
    return table.iloc[:, :-1], table.iloc[:, -1]
