"""Everything a user can ask for, one module to a command family."""

from importlib import import_module
from pkgutil import iter_modules

from bot.encounter.scene import ACTIONS, Action


def action_of_kind(kind: str) -> type[Action]:
    """The class of a stored action, even if nothing has imported its module yet."""
    if kind not in ACTIONS:
        for module in iter_modules(__path__):
            import_module(f"{__name__}.{module.name}")
    return ACTIONS[kind]
