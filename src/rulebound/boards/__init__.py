"""What the games share above the kernel: geometry, drawing, scenes and their folders' shape."""
