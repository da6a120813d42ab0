from puretree.fitting.meter import Meter


def test_each_tree_reports_its_share_but_for_tiny_steps():
    shares = []
    meter = Meter(2, shares.append)
    for _ in range(3):
        report = meter.for_next_tree()
        for share in 0.005, 0.02, 0.025, 0.5:
            report(share)
    assert shares == [0, 0.01, 0.25, 0.5, 0.51, 0.75, 1, 1, 1]
