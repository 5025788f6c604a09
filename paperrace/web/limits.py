"""What one request may ask of a server that others use too. docs/hosting.md lists these."""

UPLOAD_MB = 50
FIELDS = 5000  # and files; each absent pupil is one
SHEETS = 200  # in a pack
PACKS = 2  # at once
WAITING = 40  # requests that have no worker yet
WAIT_SECONDS = 20
JOB_SECONDS = 30  # and for each sheet of a pack
PACK_SECONDS = 300
WORKER_MB = 3000
MOVES = 4000  # in a race on screen
