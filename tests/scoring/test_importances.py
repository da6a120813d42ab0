from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puretree as pt
from puretree import Split, strategies
from puretree.core.criteria import gain


@pytest.mark.parametrize("task", ["classification", "regression"])
@given(data=st.data())
def test_importances_are_the_shares_of_the_exact_gains(task, data):
    tree = data.draw(strategies.trees(task=task, weights=True))
    gains = Counter()
    for _, node in pt.nodes(tree):
        if isinstance(node, Split):
            sides = node.yes.summary, node.no.summary
            gains[node.question.feature] += node.summary.mass * gain("entropy", sides)
    shares = {name: float(each / (gains.total() or 1)) for name, each in gains.items()}
    assert pt.importances(tree) == pytest.approx(shares)
