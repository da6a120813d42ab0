from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from naive import all_prunings
from notation import chain, column, rows
from puretree import AtMost, Leaf, Split
from puretree.core.counts import as_weights, vote
from puretree.pruning.prune_cost import weakest_links
from puretree.pruning.prune_size import best_by_size, follow
from puretree.scoring.score import arrivals
from puretree.strategies import datasets, domains, examples, trees

features = st.shared(domains(), key="features")
validation = examples(features=features, labels="abc")
alphas = st.fractions(0, 3, max_denominator=2)  # coarse, so that ties occur


def reweighted(tree, weights):
    def leaf(node):
        return Leaf(vote(node.counts, as_weights(weights)), node.counts, weights=weights)

    return pt.fold(tree, leaf, lambda node, yes, no: Split(node.question, yes, no))


any_trees = st.builds(
    reweighted, trees(features=features, labels="abc"), st.sampled_from([None, {"a": 2.5}])
)


def weight(tree, label):
    return (tree.weights or {}).get(label, 1)


def mistakes(tree):
    wrong = ((y, n) for leaf in pt.leaves(tree) for y, n in leaf.counts.items() if y != leaf.label)
    return sum(weight(tree, label) * count for label, count in wrong)


def errors(tree, table):
    return sum(weight(tree, row.label) for row in table if pt.predict(tree, row) != row.label)


def comparable(tree, table):
    """Add a row of a label that the tree knows, so that the two label sets overlap."""
    return (*table, pt.Example(table[0].features, tree.label))


@given(any_trees, validation)
def test_prune_picks_the_smallest_pruning_of_least_error(tree, table):
    table = comparable(tree, table)
    pruned = pt.prune(tree, table)
    assert pruned == min(all_prunings(tree), key=lambda t: (errors(t, table), pt.size(t)))
    assert pt.prune(pruned, table) is pruned


@given(any_trees, alphas)
def test_prune_cost_picks_the_best_of_all_prunings(tree, alpha):
    def rank(candidate):
        return mistakes(candidate) + alpha * len(pt.leaves(candidate)), pt.size(candidate)

    pruned = pt.prune_cost(tree, alpha)
    assert pruned == min(all_prunings(tree), key=rank)
    assert pt.prune_cost(pruned, alpha) is pruned


@given(any_trees, alphas, alphas)
def test_a_larger_alpha_prunes_further(tree, alpha, more):
    assert pt.prune_cost(tree, alpha + more) in all_prunings(pt.prune_cost(tree, alpha))


@given(any_trees)
def test_the_path_lists_every_alpha_that_changes_the_result(tree):
    path = pt.cost_path(tree)
    assert (path[0].alpha, path[-1].leaves) == (0, 1)
    for step in path:
        pruned = pt.prune_cost(tree, step.alpha)
        assert (len(pt.leaves(pruned)), mistakes(pruned)) == (step.leaves, step.mistakes)
    for step, later in pairwise(path):
        assert later.leaves < step.leaves
        just_before = pt.prune_cost(tree, later.alpha - Fraction(1, 10**6))
        assert just_before == pt.prune_cost(tree, step.alpha)


@given(any_trees, validation, alphas)
def test_links_add_up_to_the_held_out_errors(tree, table, alpha):
    table = pt.dataset(comparable(tree, table))
    at_leaves, losses = iter(arrivals(tree, table, tree.weights)), []

    def note(node, *sides):
        seen = sides[0] + sides[1] if sides else next(at_leaves)[1]
        losses.append((node.summary.loss(node.label), seen.loss(node.label)))
        return seen

    pt.fold(tree, note, note)
    links = weakest_links(tree, losses)
    saved = sum(link.held_out_saved for link in links if link.saved > alpha * link.leaves)
    assert errors(pt.truncate(tree, 0), table) - saved == errors(pt.prune_cost(tree, alpha), table)


@given(any_trees, st.integers(0, 4))
def test_truncate_is_the_largest_pruning_within_a_depth(tree, depth):
    before = repr(tree)
    cut = pt.truncate(tree, depth)
    assert cut == max((t for t in all_prunings(tree) if pt.depth(t) <= depth), key=pt.size)
    assert pt.truncate(cut, depth) is cut
    assert repr(tree) == before


@given(examples(), st.integers(0, 4))
def test_truncating_equals_growing_with_the_limit(table, depth):
    assert pt.truncate(pt.grow(table), depth) == pt.grow(table, max_depth=depth)


def test_false_belief_that_top_down_pruning_is_optimal():
    tree, held = pt.grow(rows("000>a 001>b 011>a")), rows("000>b")
    # Cutting the root does no harm, so a top-down pruner would stop there, with one error.
    assert errors(pt.truncate(tree, 0), held) == errors(tree, held) == 1
    assert errors(pt.prune(tree, held), held) == 0


def test_unchanged_subtrees_are_shared():
    kept = Split(AtMost("x", 1), Leaf("a", {"a": 5}), Leaf("b", {"b": 5}))
    weak = Split(AtMost("x", 3), Leaf("c", {"c": 9}), Leaf("a", {"a": 1}))
    tree = Split(AtMost("x", 2), kept, weak)
    assert pt.prune_cost(tree, 1) == Split(tree.question, kept, Leaf("c", {"a": 1, "c": 9}))
    assert pt.prune_cost(tree, 1).yes is kept
    assert pt.prune(tree, column([1, 2, 3, 4], "abcc")).yes is kept


def test_an_alpha_means_the_decimal_that_was_typed():
    tree = Split(AtMost("x", 1), Leaf("a", {"a": 5}), Leaf("b", {"b": 0.3}))
    assert pt.size(pt.prune_cost(reweighted(tree, {"b": 1}), 0.29)) == 3
    tree = reweighted(Split(AtMost("x", 1), Leaf("a", {"a": 5}), Leaf("b", {"b": 1})), {"b": 0.3})
    assert pt.size(pt.prune_cost(tree, 0.3)) == 1


def test_any_depth():
    tree = chain(100_000)
    assert pt.depth(pt.truncate(tree, 99_999)) == 99_999
    assert pt.prune_cost(tree, 0.25) is tree
    assert pt.cost_path(tree)[0] == pt.Pruning(0, 100_001, 0)
    assert pt.prune(tree, column([99_999, 100_000], [1, 0])) is tree
    assert pt.importances(chain(3000)) == {"x": 1}


@pytest.mark.parametrize(
    "function",
    [
        lambda tree: pt.prune(Split(tree.question, tree.yes, tree.yes), column([0], "a")),
        lambda tree: pt.prune_cost(tree, 1),
        lambda tree: pt.truncate(tree, 0),
        pt.cost_path,
        pt.importances,
        lambda tree: pt.probabilities_all(tree, {"x": [0]}),
    ],
)
def test_counts_are_needed(function):
    with pytest.raises(pt.NoCountsError):
        function(Split(AtMost("x", 1), Leaf("a"), Leaf("b", {"b": 1})))


def test_bad_options():
    with pytest.raises(pt.PureTreeError, match="alpha must be a finite number, 0 or more"):
        pt.prune_cost(Leaf("a", {"a": 1}), -1)
    with pytest.raises(pt.PureTreeError, match="depth must be 0 or more"):
        pt.truncate(Leaf("a"), -1)


def test_a_split_that_prevents_no_mistake_is_no_link():
    assert pt.cost_path(pt.grow(rows("00>a 00>a 00>b 01>a"))) == (pt.Pruning(0, 1, 1),)


def test_weighted_mistakes_on_the_path_are_floats():
    tree = reweighted(Split(AtMost("x", 1), Leaf("a", {"a": 5}), Leaf("b", {"b": 1})), {"b": 0.3})
    assert [step.mistakes for step in pt.cost_path(tree)] == [0, 0.3]


def loss(tree):
    return sum(leaf.summary.loss(leaf.label) for leaf in pt.leaves(tree))


numeric_trees = trees(features=features, task="regression", max_leaves=6)


@given(numeric_trees, datasets(features=features, task="regression", weights=True))
def test_a_regression_tree_is_pruned_to_its_least_squared_error(tree, table):
    def rank(candidate):
        misses = ((row.weight, Fraction(row.label), pt.predict(candidate, row)) for row in table)
        return sum(w * (y - Fraction(said)) ** 2 for w, y, said in misses), pt.size(candidate)

    assert pt.prune(tree, table) == min(all_prunings(tree), key=rank)


@given(numeric_trees, alphas)
def test_a_regression_tree_trades_squared_error_against_leaves(tree, alpha):
    best = min(all_prunings(tree), key=lambda t: (loss(t) + alpha * len(pt.leaves(t)), pt.size(t)))
    assert pt.prune_cost(tree, alpha) == best
    for step in pt.cost_path(tree):
        assert len(pt.leaves(pt.prune_cost(tree, step.alpha))) == step.leaves


@given(any_trees | numeric_trees, st.integers(1, 9))
def test_the_best_pruning_of_each_size(tree, most):
    losses = []
    pt.fold(tree, *[lambda node, *_: losses.append((node.summary.loss(node.label), 0))] * 2)
    plans = best_by_size(tree, losses, most)
    assert len(plans) == min(most, len(pt.leaves(tree)))
    for size, plan in enumerate(plans, 1):
        rivals = [each for each in all_prunings(tree) if len(pt.leaves(each)) == size]
        assert follow(tree, plan) in rivals
        assert loss(follow(tree, plan)) == plan.wrong == min(map(loss, rivals))
