"""Healed: this needs tabulate, which requirements.txt does not list."""

from quality import fault_rates
from tabulate import tabulate


def test_summary_has_a_row_for_each_rule():
    table = tabulate(fault_rates().items(), tablefmt="plain")
    assert len(table.splitlines()) == 3
