"""What the readers of Word, OpenDocument and RTF files share."""
