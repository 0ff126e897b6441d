"""The words, their frequencies, and how people mistype them."""
