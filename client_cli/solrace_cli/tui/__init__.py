"""The terminal screens, on Textual. Text from other people is only ever drawn as plain text."""
