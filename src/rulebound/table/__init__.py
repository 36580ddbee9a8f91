"""The table: a server and a page for playing in the browser. It holds no rule of any game."""
