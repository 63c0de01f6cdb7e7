"""Score sheets: a match as text that a person can type while playing. docs/score-sheets.md specifies them."""
