"""From the records of a table or a bank to drafts."""
