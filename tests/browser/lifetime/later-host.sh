#!/bin/sh
# The real host, to which the extension's first message seems to come from version 0.0.
head -c 4 >/dev/null
printf '\035\0\0\0{"type":"hello","protocol":0}' | "$(dirname "$0")/../../../build/bin/pagecl" "$@"
