"""Which columns say when events happened, and how to read them."""
