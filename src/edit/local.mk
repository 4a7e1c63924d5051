# Plans of text edits and file moves, and applying them.
