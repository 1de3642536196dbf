"""The rules of play as pure functions and frozen states: no clock, storage or screen."""
