#!/bin/sh
# Double-click this to open paperrace in a browser.
exec sh "$(dirname "$0")/start-linux.sh" "$@"
