"""Data records from HTML alone: mined with no example (MDR), or extracted by a wrapper learnt from one."""

from locator.records.mining.regions import find_records
from locator.records.results import Record, Region
from locator.records.wrappers.example import learn
from locator.records.wrappers.marks import learn_marked
from locator.records.wrappers.wrapper import Wrapper

__all__ = ["Record", "Region", "Wrapper", "find_records", "learn", "learn_marked"]
