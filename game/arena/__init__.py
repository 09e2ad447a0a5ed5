"""Measures one bot against another."""
