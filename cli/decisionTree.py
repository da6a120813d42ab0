"""CMU 10-601: python decisionTree.py TRAIN TEST MAX_DEPTH TRAIN_OUT TEST_OUT METRICS_OUT"""

from puretree_cli.app import main

if __name__ == "__main__":
    main("train", "--course", "cmu")
