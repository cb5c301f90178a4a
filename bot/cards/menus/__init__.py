"""What helps one player to choose: menus, odds and autocomplete."""
