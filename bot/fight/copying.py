"""A quicker `dataclasses.replace`, which a simulated game calls hundreds of times."""

import dataclasses
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # so that mypy still checks the fields' names and types
    from dataclasses import replace as replace
else:

    def replace(old, /, **changes):
        try:
            fields = old.__dict__
        except AttributeError:  # it has slots
            return dataclasses.replace(old, **changes)
        new = object.__new__(type(old))
        object.__setattr__(new, "__dict__", fields | changes)
        return new
