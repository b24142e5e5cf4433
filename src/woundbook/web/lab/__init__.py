"""The playtest lab and the house-rule editor, as the browser has them."""
