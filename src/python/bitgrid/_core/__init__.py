"""What all the calls share: checking arguments, calling the library, and reading its results."""
