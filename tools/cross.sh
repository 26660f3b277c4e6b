#!/bin/sh
# Plays one seeded match with the core built by gcc, by clang and for ARM64, and on emulated
# processors without AVX-512 or AVX2. All must print the same fingerprint.
# usage: cross.sh JOBS
set -eu
jobs=$1

# build_match NAME COMPILER FOLDER: the match, with the core that is configured in FOLDER.
build_match() {
    cmake --build "$3" -j "$jobs" --target inkfield_static >/dev/null
    mkdir -p "build/cross/$1"
    "$2" -O2 -ffp-contract=off -I include tests/core/fingerprint.c tests/core/match.c \
        tests/core/match_*.c tests/core/plants.c \
        "$3/libinkfield.a" -lm -o "build/cross/$1/fingerprint"
}

# build NAME COMPILER [CMAKE OPTION...]
build() {
    name=$1
    compiler=$2
    shift 2
    cmake -S . -B "build/cross/$name" --log-level=WARNING -DCMAKE_C_COMPILER="$compiler" "$@" >/dev/null
    build_match "$name" "$compiler" "build/cross/$name"
}

main_build_is_gcc_release() {
    grep -qs 'CMAKE_C_COMPILER_ID "GNU"' build/CMakeFiles/*/CMakeCCompiler.cmake &&
        grep -qsxE 'CMAKE_BUILD_TYPE:STRING=(Release)?' build/CMakeCache.txt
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

if main_build_is_gcc_release; then
    build_match gcc gcc build
else
    build gcc gcc
fi
build clang clang
build arm64 aarch64-linux-gnu-gcc -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DINK_XXHASH_DIR=/usr/include

native=$(build/cross/gcc/fingerprint)
fingerprint=${native#* }
expect "${native% *}" build/cross/clang/fingerprint
expect avx2 qemu-x86_64 -cpu Haswell build/cross/gcc/fingerprint
expect scalar qemu-x86_64 -cpu Nehalem build/cross/gcc/fingerprint
expect neon qemu-aarch64 -L /usr/aarch64-linux-gnu build/cross/arm64/fingerprint
