"""Tables, migrations, COPY and the embedded server."""
