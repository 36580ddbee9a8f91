"""Marvel Heroes at the referee's desk."""
