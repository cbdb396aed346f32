"""Secret objectives: drawn with random targets, tallied, and scored with their working."""
