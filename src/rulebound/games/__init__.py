"""The built-in games. Each is reached through its entry point, never imported by another."""
