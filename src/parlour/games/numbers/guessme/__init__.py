"""Guess Me: find four digits, knowing only how many match."""
