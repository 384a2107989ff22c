"""The recap of an evening: each pool's course for a chart, and the story as a file."""
