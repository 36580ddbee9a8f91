"""The folk dice game Pig, as the smallest whole game for Rulebound."""
