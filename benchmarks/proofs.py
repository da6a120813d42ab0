"""Time the proofs on the unlimited tree of the adult table, beside growing that tree.

PURETREE_DATA=... python benchmarks/speed.py proofs
"""

from harness import duration, header, race, real, row

import puretree as pt

AGE, WEIGHT = "c0", "c2"


def rising(tree, feature):
    """Return a tree of the same shape that never falls as `feature` rises, so no search ends early.

    Each leaf answers with the lowest value of the feature that reaches it.
    """
    bounds = (rule.region.conditions.get(feature, pt.Condition()).low for rule in pt.rules(tree))
    return pt.fold(
        tree,
        lambda _: pt.Leaf(max(next(bounds), 0)),
        lambda split, yes, no: pt.Split(split.question, yes, no),
    )


def main():
    if not (adult := real("adult")):
        return
    rows = pt.dataset(*adult)
    tree, schema = pt.grow(rows), rows.schema
    poor, rich = schema.labels
    by_age, by_weight = rising(tree, AGE), rising(tree, WEIGHT)
    proofs = {
        "always, for minors": lambda: pt.always(
            tree, poor, where=pt.feature(AGE) < 18, schema=schema
        ),
        "always, at every leaf": lambda: pt.always(tree, schema.labels, schema=schema),
        "monotonic in age": lambda: pt.monotonic(tree, AGE, label=rich, schema=schema),
        "monotonic in age, made true": lambda: pt.monotonic(by_age, AGE, schema=schema),
        "monotonic in fnlwgt, made true": lambda: pt.monotonic(by_weight, WEIGHT, schema=schema),
    }
    times = race({"grow": lambda: pt.grow(rows), **proofs})
    print(f"{pt.size(tree):,} nodes, grown in {duration(times['grow'])}\n")
    header("Proof", "Verdict", "Time", "As a multiple of `grow`")
    for name, proof in proofs.items():
        row(name, bool(proof()), duration(times[name]), f"{times[name] / times['grow']:.2f}")
