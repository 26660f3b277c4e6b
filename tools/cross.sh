#!/bin/sh
# Plays one seeded match with the core built by gcc, by clang, for ARM64 and for WebAssembly, and on
# emulated processors without AVX-512 or AVX2. All must print the same fingerprint.
# usage: cross.sh JOBS
set -eu
jobs=$1

# build_match NAME FOLDER COMPILER...: the match, with the core that is configured in FOLDER.
build_match() {
    output=build/cross/$1
    folder=$2
    shift 2
    cmake --build "$folder" -j "$jobs" --target inkfield_static >/dev/null
    mkdir -p "$output"
    "$@" -O2 -ffp-contract=off -I include tests/core/fingerprint.c tests/core/match.c \
        tests/core/match_*.c tests/core/plants.c "$folder/libinkfield.a" -lm -o "$output/fingerprint"
}

# build NAME COMPILER [CMAKE OPTION...]
build() {
    name=$1
    compiler=$2
    shift 2
    cmake -S . -B "build/cross/$name" --log-level=WARNING -DCMAKE_C_COMPILER="$compiler" "$@" >/dev/null
    build_match "$name" "build/cross/$name" "$compiler"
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
    build_match gcc build gcc
else
    build gcc gcc
fi
build clang clang
build arm64 aarch64-linux-gnu-gcc -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DINK_XXHASH_DIR=/usr/include
build_match wasm build/web/wasm clang --target=wasm32-wasi -Wl,-z,stack-size=1048576

native=$(build/cross/gcc/fingerprint)
fingerprint=${native#* }
expect "${native% *}" build/cross/clang/fingerprint
expect avx2 qemu-x86_64 -cpu Haswell build/cross/gcc/fingerprint
expect scalar qemu-x86_64 -cpu Nehalem build/cross/gcc/fingerprint
expect neon qemu-aarch64 -L /usr/aarch64-linux-gnu build/cross/arm64/fingerprint
expect wasm node tools/wasi.mjs build/cross/wasm/fingerprint
