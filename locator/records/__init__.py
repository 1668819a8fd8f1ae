"""Data records from HTML alone: mined with no example (MDR), or extracted by a wrapper learnt from one."""

from locator.records.learning import learn
from locator.records.marks import learn_marked
from locator.records.mining import find_records
from locator.records.results import Record, Region
from locator.records.wrapper import Wrapper

__all__ = ["Record", "Region", "Wrapper", "find_records", "learn", "learn_marked"]
