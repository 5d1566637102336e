"""Runs inside the sandbox, beside the student's code. It observes and never judges."""
