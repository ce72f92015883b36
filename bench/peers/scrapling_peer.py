"""Answers one JSON request a line with Scrapling's `relocate`.

Elements carry their number in an attribute, which is taken off before Scrapling compares them.
"""

import json
import logging
import sys
import time

from scrapling.core.utils import _StorageTools
from scrapling.parser import Selector

NUMBER = "data-bench-number"

logging.getLogger("scrapling").setLevel(logging.ERROR)


def parse(html: str) -> tuple[Selector, dict, float]:
    """The page, each element's number, and the seconds that parsing took."""
    start = time.perf_counter()
    page = Selector(html)
    seconds = time.perf_counter() - start
    numbered = page._root.xpath(f"//*[@{NUMBER}]")
    return page, {element: int(element.attrib.pop(NUMBER)) for element in numbered}, seconds


def remember(html: str, number: int) -> dict:
    _, numbers, _ = parse(html)
    return _StorageTools.element_to_dict(next(element for element, n in numbers.items() if n == number))


def relocate(html: str, memory: dict) -> dict:
    page, numbers, parsing = parse(html)
    start = time.perf_counter()
    found = page.relocate(memory)
    seconds = parsing + time.perf_counter() - start
    return {"number": numbers.get(found[0], -1) if found else None, "ms": seconds * 1000}


for line in sys.stdin.buffer:
    request = json.loads(line)
    print(json.dumps(relocate(**request) if "memory" in request else remember(**request)), flush=True)
