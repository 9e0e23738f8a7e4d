"""Files and archives of every format, opened as tables of text or as layers."""
