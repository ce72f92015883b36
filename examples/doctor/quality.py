"""Measures how many rows of orders.csv break each rule."""

import csv
from pathlib import Path


def fault_rates() -> dict[str, float]:
    """The share of orders that break each rule, from 0 to 1."""
    with Path(__file__).with_name("orders.csv").open(newline="") as file:
        orders = list(csv.DictReader(file))
    faults = {
        "missing country": sum(not order["country"] for order in orders),
        "negative amount": sum(float(order["amount"]) < 0 for order in orders),
        "repeated id": len(orders) - len({order["id"] for order in orders}),
    }
    return {rule: count / len(orders) for rule, count in faults.items()}
