"""Trailboss. An application, not a library: docs/architecture.md says what stays stable."""

__all__: list[str] = []
