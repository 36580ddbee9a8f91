"""The referee: situations and rule search. It holds no rules."""
