#!/bin/sh
# Writes the licences of what every engine's library carries within it.
# usage: carried_licenses.sh BUILD_FOLDER DESTINATION
set -eu
mkdir -p "$2"
cp "$1/libyaml/License" "$2/LICENSE-libyaml"
sed -n '2,/\*\//p' /usr/include/xxhash.h >"$2/LICENSE-xxhash"
