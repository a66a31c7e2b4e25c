#!/bin/sh
# @MARK@
# Runs Recollect's session hooks around the next `@COMMAND@` on the PATH.

real=
rest=$PATH:
while [ -n "$rest" ] && [ -z "$real" ]; do
  candidate=${rest%%:*}/@COMMAND@
  rest=${rest#*:}
  if [ -f "$candidate" ] && [ -x "$candidate" ] && ! [ "$candidate" -ef "$0" ]; then
    real=$candidate
  fi
done
if [ -z "$real" ]; then
  echo "@COMMAND@: only Recollect's wrapper is on the PATH; install the program, or delete $0" >&2
  exit 127
fi

session=wrapper-$$-$(date +%s)
hook() {
  printf '{"session_id":"%s","source":"wrapper"}' "$session" | @RECOLLECT@ hook "$1" --agent @AGENT@ >/dev/null 2>&1
}

hook session-start

# The agent takes this process's place, so signals, the terminal and the exit code are its own.
# A detached watcher notices when it is gone.
(
  trap '' HUP INT QUIT TERM
  (
    while kill -0 $$; do sleep 1; done
    hook stop
  ) &
) </dev/null >/dev/null 2>&1

exec "$real" "$@"
