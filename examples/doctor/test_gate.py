"""Must fail: the same data, under a gate that allows no fault."""

from quality import fault_rates


def test_no_order_has_a_negative_amount():
    assert fault_rates()["negative amount"] == 0
