"""One module for each format of the upgrade report, each with a function `render`."""
