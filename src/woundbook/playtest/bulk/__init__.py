"""The arena that plays thousands of fights at once. It knows no rule, and no tactic.

Each character in each fight is a *cell* of a few machine words (`packing`). A rule is run in Python
once for each combination of the fields that it reads, by the memo of exact odds. From then on its
outcomes are looked up (`lookups`, `hashing`), and one is drawn and written for every cell at once
(`stepping`). What is asked every turn is kept until the bits behind it flip (`watches`).
"""
