"""Follows what linuxPrep, sysprep and vApp properties hand to a guest."""
