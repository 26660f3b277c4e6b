#!/bin/sh
# Plays one seeded match with the core built by gcc, by clang and for ARM64, and on emulated
# processors without AVX-512 or AVX2. All must print the same fingerprint.
# usage: cross.sh JOBS
set -eu
jobs=$1

# build NAME COMPILER [CMAKE OPTION...]
build() {
    folder=build/cross/$1
    compiler=$2
    shift 2
    cmake -S . -B "$folder" --log-level=WARNING -DCMAKE_C_COMPILER="$compiler" "$@" >/dev/null
    cmake --build "$folder" -j "$jobs" --target inkfield_static >/dev/null
    "$compiler" -O2 -ffp-contract=off -I include tests/core/fingerprint.c tests/core/match.c \
        tests/core/match_*.c tests/core/plants.c \
        "$folder/libinkfield.a" -lm -o "$folder/fingerprint"
}

# expect PATH COMMAND...
expect() {
    wanted="$1 $fingerprint"
    shift
    found=$("$@" 2>/dev/null)
    echo "$found  $*"
    if [ "$found" != "$wanted" ]; then
        echo "That should be: $wanted" >&2
        exit 1
    fi
}

build gcc gcc
build clang clang
build arm64 aarch64-linux-gnu-gcc -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DINK_XXHASH_DIR=/usr/include

native=$(build/cross/gcc/fingerprint)
fingerprint=${native#* }
expect "${native% *}" build/cross/clang/fingerprint
expect avx2 qemu-x86_64 -cpu Haswell build/cross/gcc/fingerprint
expect scalar qemu-x86_64 -cpu Nehalem build/cross/gcc/fingerprint
expect neon qemu-aarch64 -L /usr/aarch64-linux-gnu build/cross/arm64/fingerprint
