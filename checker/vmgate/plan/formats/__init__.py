"""The formats of the plan. `layout` has what the formats for people share."""
