"""The lab: many games played by bots, and what they show. It holds no rules."""
