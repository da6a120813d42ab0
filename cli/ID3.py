"""Purdue CS373: python ID3.py TRAIN TEST MODEL P [V [D or M]]"""

from puretree_cli.app import main

if __name__ == "__main__":
    main("train", "--course", "purdue")
