"""The games as arithmetic: numbers and dice in, outcomes and exact odds out."""
