#!/bin/sh
# Double-click this, or pick "Run as a Program", to open paperrace in a browser.

# Without a window there would be no way to stop it, or to read what went wrong.
if [ ! -t 0 ] && [ $# -eq 0 ] && [ -z "$PAPERRACE_WINDOW" ]; then
  export PAPERRACE_WINDOW=1
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal sh "$0"
  done
fi

# The first python3 on a Mac is often too old.
for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 ""; do
  if [ -z "$python" ]; then
    echo "paperrace needs Python 3.11 or newer. Install it from python.org, and try again."
  elif "$python" -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>/dev/null; then
    "$python" "$(dirname "$0")/run.py" serve "$@" && exit 0
    break
  fi
done
echo "Press Enter to close this window."
read -r _
exit 1
