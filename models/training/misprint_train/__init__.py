"""Trains and exports Misprint's models."""
