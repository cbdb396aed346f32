"""Each script prints its figures, with ratios from one run: python -m benchmarks.NAME"""
