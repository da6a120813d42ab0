"""Tables in; text, JSON, SQL, Python and pictures out."""
