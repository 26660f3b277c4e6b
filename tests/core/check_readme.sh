#!/bin/sh
# The README's C program is examples/first_paint.c, and prints what the README says.
# usage: check_readme.sh SOURCE_FOLDER PROGRAM
set -eu
# shellcheck disable=SC2016
sed -n '/^```c$/,/^```$/p' "$1/README.md" | sed '1d;$d' | diff - "$1/examples/first_paint.c"
printed=$("$2")
test -n "$printed"
grep -qF "$printed" "$1/README.md"
