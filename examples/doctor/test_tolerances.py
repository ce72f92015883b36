"""Nothing to heal: the data has faults, but no more than is allowed."""

import pytest
from quality import fault_rates

TOLERANCES = {"missing country": 0.10, "negative amount": 0.05, "repeated id": 0.0}


@pytest.mark.parametrize("rule", TOLERANCES)
def test_faults_are_within_tolerance(rule):
    assert fault_rates()[rule] <= TOLERANCES[rule]
