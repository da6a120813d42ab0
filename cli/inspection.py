"""CMU 10-601: python inspection.py INPUT OUTPUT"""

from puretree_cli.app import main

if __name__ == "__main__":
    main("inspect")
