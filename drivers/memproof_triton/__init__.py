"""Drives the user's own Triton for memproof, which links nothing of it. No GPU is needed."""


class Refusal(Exception):
    """The job cannot be done. The message is for the user."""
