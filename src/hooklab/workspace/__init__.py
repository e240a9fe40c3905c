"""The learner's folder."""
