"""Prints how many test cases passed, and how many failed, in the given JUnit files."""

import sys
from xml.etree import ElementTree


def main() -> None:
    cases = [case for path in sys.argv[1:] for case in ElementTree.parse(path).iter("testcase")]
    outcomes = [{child.tag for child in case} for case in cases]
    passed = sum(not tags & {"failure", "error", "skipped"} for tags in outcomes)
    print(passed, sum(bool(tags & {"failure", "error"}) for tags in outcomes))


if __name__ == "__main__":
    main()
