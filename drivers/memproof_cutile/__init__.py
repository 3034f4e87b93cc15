"""Compiles kernels with the user's cutile-python, for `memproof fuzz --cutile`."""
