"""Injects faults into real servers while bots play. `python -m benchmarks.faults --help`"""
