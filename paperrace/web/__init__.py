"""The product in a browser: a WSGI application, and the page that it serves."""
