"""From a question's rows to its card."""
