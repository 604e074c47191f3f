"""The formats of the plan. Text and Markdown share `rows`, `details` and `overview`."""
