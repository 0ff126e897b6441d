"""From clean text and listed misspellings to what the networks read."""
