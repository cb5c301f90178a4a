"""Events and state, drawn as messages, pictures and reports. No I/O."""
