"""Talking to Discord: replies, errors, autocomplete, buttons and the live tracker."""
