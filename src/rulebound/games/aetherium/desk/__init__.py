"""Aetherium at the referee's desk."""
