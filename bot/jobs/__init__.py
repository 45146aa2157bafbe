"""Requests through solvers and renderers. These run in worker processes, or directly from the command line."""
