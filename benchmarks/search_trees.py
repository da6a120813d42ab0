"""Time puretree.bst beside sortedcontainers, with and without keeping old versions.

python benchmarks/search_trees.py
"""

import random
from functools import reduce
from itertools import accumulate

from harness import duration, header, race, row
from sortedcontainers import SortedList

from puretree import bst

KEYS = 100_000
VERSIONS = 200  # each copy of a SortedList takes 0.8 MB


def updated(keys, update, container):
    for key in keys:
        update(container, key)
    return container


def versions(keys, update, container):
    """A mutable container keeps an old version only by being copied."""
    kept = [container]
    for key in keys:
        kept.append(kept[-1].copy())
        update(kept[-1], key)
    return kept


def tasks(draw):
    """Yield each task's name, then the work for puretree and for SortedList."""
    drawn = draw.sample(range(10 * KEYS), KEYS + VERSIONS)
    keys, new = drawn[:KEYS], drawn[KEYS:]
    shuffled = draw.sample(keys, KEYS)
    old = shuffled[:VERSIONS]
    tree, listed = bst.from_keys(keys), SortedList(keys)
    yield f"build from {KEYS:,} keys", lambda: bst.from_keys(keys), lambda: SortedList(keys)
    yield (
        f"insert {KEYS:,} keys, one by one",
        lambda: reduce(bst.insert, keys, bst.Empty()),
        lambda: updated(keys, SortedList.add, SortedList()),
    )
    yield (
        "look up every key",
        lambda: [bst.contains(tree, key) for key in shuffled],
        lambda: [key in listed for key in shuffled],
    )
    yield (
        "delete every key",
        lambda: reduce(bst.delete, shuffled, tree),
        lambda: updated(shuffled, SortedList.remove, listed.copy()),
    )
    yield "list the keys in order", lambda: bst.inorder(tree), lambda: tuple(listed)
    yield (
        f"insert {VERSIONS:,} more, keeping every version",
        lambda: list(accumulate(new, bst.insert, initial=tree)),
        lambda: versions(new, SortedList.add, listed),
    )
    yield (
        f"delete {VERSIONS:,}, keeping every version",
        lambda: list(accumulate(old, bst.delete, initial=tree)),
        lambda: versions(old, SortedList.remove, listed),
    )


def main():
    header("Work on random integer keys", "puretree.bst", "SortedList", "Faster")
    for name, ours, theirs in tasks(random.Random()):
        times = race({"puretree": ours, "SortedList": theirs}, rounds=3)
        ratio = max(times.values()) / min(times.values())
        row(name, *map(duration, times.values()), f"{min(times, key=times.get)}, {ratio:.1f}x")


if __name__ == "__main__":
    main()
