"""Fetching pages and items from MediaWiki, Wikibase and a SPARQL service into a snapshot."""
