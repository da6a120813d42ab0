"""All that there is to say about a model: as text, as JSON values and as one HTML page."""
