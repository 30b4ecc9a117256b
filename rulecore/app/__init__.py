"""The command line, the server, and the pages that they make."""
