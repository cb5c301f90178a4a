"""The steps that requests are made of. Each works on a `Change`."""
