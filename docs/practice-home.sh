#!/bin/sh
# Makes the tutorial's practice home in a new folder: a small repository, and the logs of three
# made-up conversations that Claude Code could have had about it.
set -eu
mkdir "${1:?usage: practice-home.sh NEW-FOLDER}"
home=$(cd -P "$1" && pwd)
mkdir -p "$home/shop" "$home/.claude/projects/shop"
cd "$home/shop"
export HOME="$home" XDG_CONFIG_HOME="$home/.config" GIT_CONFIG_NOSYSTEM=1
git config --global user.name You
git config --global user.email you@example.org
git init -q -b main

# conversation NAME DAY: the records and commits that follow belong to it, a minute apart.
conversation() { session=$1 day=$2 minute=10; }
next_minute() { minute=$((minute + 1)) now=${day}T09:$minute:00Z; }
record() {
  next_minute
  printf '{"type":"%s","uuid":"%s","sessionId":"%s","cwd":"%s","gitBranch":"main","timestamp":"%s","message":{"role":"%s","content":[%s]}}\n' \
    "$1" "$session-$minute" "$session" "$PWD" "$now" "$1" "$2" >>"$home/.claude/projects/shop/$session.jsonl"
}
says() { record "$1" "{\"type\":\"text\",\"text\":\"$2\"}"; }
# uses TOOL INPUT OUTPUT FAILED
uses() {
  call=call-$minute
  record assistant "{\"type\":\"tool_use\",\"id\":\"$call\",\"name\":\"$1\",\"input\":$2}"
  record user "{\"type\":\"tool_result\",\"tool_use_id\":\"$call\",\"content\":\"$3\",\"is_error\":$4}"
}
runs() { uses Bash "{\"command\":\"$1\"}" "$2" "${3-false}"; }
edits() {
  uses Edit "{\"file_path\":\"$PWD/$1\",\"old_string\":\"$2\",\"new_string\":\"$3\"}" Updated false
  sed "s/$2/$3/" "$1" >edited && mv edited "$1"
}
commits() {
  next_minute
  git add . && GIT_AUTHOR_DATE=$now GIT_COMMITTER_DATE=$now git commit -q "$@"
}

conversation start 2026-07-01
cat >export.py <<'END'
def export_invoices(database, out):
    rows = database.fetch_all(INVOICES)
    for row in rows:
        out.write(row)
END
cat >uploads.py <<'END'
def upload_receipt(storage, receipt):
    attempts = fixed_backoff(tries=3)
    return storage.put(receipt, attempts)
END
commits -m 'Export invoices and upload receipts'

conversation export 2026-07-02
says user 'The invoice export runs out of memory for large customers'
edits export.py 'rows = database.fetch_all(INVOICES)' 'rows = database.fetch_pages(INVOICES, page_size=500)'
runs 'make test' '12 passed'
says assistant 'The export loaded every invoice at once. It now reads pages of 500 rows, because larger pages made the database time out.'
commits -m 'Export invoices a page at a time' -m 'Loading all rows took 3 GB for the largest customer.'

conversation retries 2026-07-03
says user 'Make failed receipt uploads retry for longer'
edits uploads.py 'attempts = fixed_backoff(tries=3)' 'attempts = exponential_backoff(tries=9)'
says assistant 'Uploads now retry nine times, with growing pauses.'
commits -m 'Retry uploads for longer'
git revert --no-commit HEAD
commits -m 'Revert "Retry uploads for longer"' -m "This reverts commit $(git rev-parse HEAD). Checkout hung for minutes."

conversation tests 2026-07-06
says user 'Run the tests on this new laptop'
runs 'make test' "Exit code 1\\nModuleNotFoundError: No module named 'psycopg'" true
runs 'pip install psycopg-binary' 'Successfully installed psycopg-binary'
runs 'make test' '12 passed'
says assistant 'All 12 tests pass. The PostgreSQL driver was missing, so I installed it.'
