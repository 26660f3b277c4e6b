#!/bin/sh
# Puts what the native library is built against into a folder: Godot's own header, and the source of
# libyaml, which the library carries within it.
# usage: kit.sh GODOT FOLDER [LIBYAML_SOURCE]
set -eu
godot=$(realpath "$(command -v "$1")")
tools=$(realpath "$(dirname "$0")/../../tools")
yaml=${3:+$(realpath "$3")}
mkdir -p "$2"
cd "$2"

[ -f gdextension_interface.h ] || timeout 60 "$godot" --headless --dump-gdextension-interface >/dev/null
if ! grep -q GDExtensionClassCreationInfo5 gdextension_interface.h; then
    rm -f gdextension_interface.h
    echo "$1 is not Godot 4.6 or later." >&2
    exit 1
fi

if [ -n "$yaml" ]; then
    rm -rf libyaml
    ln -s "$yaml" libyaml
elif [ ! -f libyaml/include/yaml.h ]; then
    "$tools/private_apt.sh" apt deb-src source --download-only libyaml
    mkdir -p libyaml
    tar -xf apt/libyaml_*.orig.tar.* -C libyaml --strip-components 1
    rm -r apt
fi
