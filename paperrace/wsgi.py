"""`paperrace.wsgi:application`, for a school's own web server. See docs/hosting.md."""

import os

from paperrace.web import routes
from paperrace.web.pool import Pool

_HOSTS = os.environ.get("PAPERRACE_HOSTS", "").lower().replace(",", " ").split()
application = routes.application(Pool(), _HOSTS)
