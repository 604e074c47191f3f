"""Compares a change's gate with its base's.

The gate is what decides how strict a run is: the config, the files that it names, and the ignore
comments. Only the base's gate has been reviewed.
"""
