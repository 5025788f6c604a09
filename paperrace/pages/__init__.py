"""One module for each kind of page, which turns a lesson into marks."""
