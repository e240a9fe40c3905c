"""For authors: turns a lesson's source into its notebook and its cassette."""
