"""Heroscape at the referee's desk."""
