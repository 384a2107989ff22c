"""Reads Pathfinder stat blocks as people paste them. What is ambiguous is named, never guessed."""
