"""Reads the files that describe a cluster: snapshots and the output of kubectl."""
