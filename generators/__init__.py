"""From a graph to checked questions: mining, wording, sampling, contexts, validation."""
