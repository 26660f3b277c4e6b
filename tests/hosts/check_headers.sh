#!/bin/sh
# Each public header compiles alone as C++20, with no warning.
# usage: check_headers.sh COMPILER, in the repository's root
set -eu
# shellcheck disable=SC2046
"$1" -std=c++20 -fsyntax-only -Werror -Wall -Wextra -Wpedantic -Wshadow -Wundef -Wconversion \
    -Wsign-conversion -Wold-style-cast -Wcast-qual -Wzero-as-null-pointer-constant \
    -Wredundant-decls -Iinclude $(printf ' -I%s' modules/*/include) \
    -x c++ include/inkfield/*.h modules/*/include/inkfield/*.h
