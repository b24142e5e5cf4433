"""How a fight is played and counted. This is written once, for one fight or a batch of them."""
