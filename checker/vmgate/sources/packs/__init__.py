"""Recognises and reads the files of the Omni and OpenShift packs."""
