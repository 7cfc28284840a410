"""What can be worked out from a record. Pure: data in, data out, never HTML."""
