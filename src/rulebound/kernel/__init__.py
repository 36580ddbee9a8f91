"""The engine: clauses, layers, procedures, chance, matches and records. It knows no game."""
