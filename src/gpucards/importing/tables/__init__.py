"""From a table's rows to records."""
