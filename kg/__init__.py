"""Sources, infobox and value reading, and the stored graph."""
