"""Runs one module of tests for CTest. The status is 77 if any was skipped, unless LANEWISE_NO_SKIP forbids that."""

import os
import sys
import unittest


def main():
    result = unittest.TextTestRunner(verbosity=2).run(unittest.defaultTestLoader.loadTestsFromName(sys.argv[1]))
    if not result.wasSuccessful() or result.testsRun == 0:
        return 1
    if result.skipped:
        return 1 if os.environ.get("LANEWISE_NO_SKIP") else 77
    return 0


if __name__ == "__main__":
    sys.exit(main())
