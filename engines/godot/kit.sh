#!/bin/sh
# Puts what the native library is built against into a folder: Godot's own header.
# usage: kit.sh GODOT FOLDER
set -eu
godot=$(realpath "$(command -v "$1")")
mkdir -p "$2"
cd "$2"

[ -f gdextension_interface.h ] || timeout 60 "$godot" --headless --dump-gdextension-interface >/dev/null
if ! grep -q GDExtensionClassCreationInfo5 gdextension_interface.h; then
    rm -f gdextension_interface.h
    echo "$1 is not Godot 4.6 or later." >&2
    exit 1
fi
