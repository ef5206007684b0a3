"""From what a person typed or pressed to an answer, and the suggestions that help them."""
