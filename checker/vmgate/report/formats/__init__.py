"""One module for each format of the report, each with `render(report, style) -> str`."""
