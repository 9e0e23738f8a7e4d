"""What `list` and `show` say, and what every analysis ends with: facts and tables, ready to print."""
