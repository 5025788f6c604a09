"""The pages: one module for each kind, and the parts that they share."""
