"""Names the cause and the cure, on the page and in the log, when a proxy is set up wrongly."""
