#!/bin/sh
# Builds the assembly, and packs it with the native libraries and the shaders. Run it from the root.
# usage: pack.sh DOTNET
set -eu
# shellcheck source=engines/dotnet/environment.sh
. engines/dotnet/environment.sh

mkdir -p build/dotnet
sed -n '2,/\*\//p' /usr/include/xxhash.h >build/dotnet/LICENSE-xxhash
cp build/libyaml/License build/dotnet/LICENSE-libyaml
"$1" pack engines/dotnet/Inkfield --output build --verbosity quiet -p:Version="$InkfieldVersion"
echo "Made build/Inkfield.$InkfieldVersion.nupkg."
