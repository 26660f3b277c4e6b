#!/bin/sh
# The shared library exports what the public headers declare, and nothing else.
set -eu
exported=$(nm -D --defined-only "$1" | awk '{print $3}' | sort)
declared=$(cat "$2"/*.h | sed -n 's/^INK_API [^(]*\(ink_[a-z0-9_]*\)(.*/\1/p' | sort)
test -n "$declared"
if [ "$exported" != "$declared" ]; then
    echo "Exported or declared, but not both:"
    printf '%s\n%s\n' "$exported" "$declared" | sort | uniq -u
    exit 1
fi
