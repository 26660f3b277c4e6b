#!/bin/sh
# Writes a C++ program that refers to every function of these headers.
# usage: list_functions.sh OUTPUT HEADER...
set -eu
output=$1
shift
{
    for header in "$@"; do
        echo "#include <inkfield/${header##*/}>"
    done
    echo '#include <string.h>'
    sed -En '/^typedef/d; s/^\w[^(]*\b(ink_\w+)\(.*/auto *address_of_\1 = \&\1;/p' "$@"
    echo 'int main() { return strcmp(address_of_ink_version(), INK_VERSION) != 0; }'
} >"$output"
