#!/bin/sh
# Builds the assembly, and packs it with the native libraries and the shaders. Run it from the root.
# usage: pack.sh DOTNET
set -eu
# shellcheck source=engines/dotnet/environment.sh
. engines/dotnet/environment.sh

tools/carried_licenses.sh build build/dotnet
"$1" pack engines/dotnet/Inkfield --output build --verbosity quiet -p:Version="$InkfieldVersion"
echo "Made build/Inkfield.$InkfieldVersion.nupkg."
