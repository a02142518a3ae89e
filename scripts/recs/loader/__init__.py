"""Turns a shop's files, relations and warehouse tables into typed tables under our names.

Python finds out how an input is laid out, and writes a query. The rows stay in DuckDB.
"""
