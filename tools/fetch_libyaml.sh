#!/bin/sh
# Puts libyaml's source in a folder: a link to yours, or else Debian's.
# usage: fetch_libyaml.sh FOLDER [SOURCE]
set -eu
mkdir -p "$(dirname "$1")"

if [ -n "${2:-}" ]; then
    source=$(realpath "$2")
    rm -rf "$1"
    ln -s "$source" "$1"
elif [ ! -f "$1/include/yaml.h" ]; then
    "$(dirname "$0")/private_apt.sh" "$1/apt" deb-src source --download-only libyaml
    tar -xf "$1"/apt/libyaml_*.orig.tar.* -C "$1" --strip-components 1
    rm -r "$1/apt"
fi
