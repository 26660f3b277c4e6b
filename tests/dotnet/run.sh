#!/bin/sh
# Checks that the bindings are current and the C# is formatted. Then it builds the tests and the
# manual's examples against the package, outside the checkout, and runs them. Run it from the root.
# usage: run.sh DOTNET [PART_OF_A_TEST_NAME]
set -eu
dotnet=$1
# shellcheck source=engines/dotnet/environment.sh
. engines/dotnet/environment.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

node tools/bindings/csharp.mjs "$work/generated"
if ! diff -ru engines/dotnet/Inkfield/Generated "$work/generated"; then
    echo "The C# bindings have drifted from the headers. Run make dotnet-bindings." >&2
    exit 1
fi

mkdir "$work/feed" "$work/game"
cp "build/Inkfield.$InkfieldVersion.nupkg" "$work/feed"
cp tests/dotnet/*.cs tests/dotnet/*.csproj engines/dotnet/.editorconfig \
    engines/dotnet/Directory.Build.props "$work/game"
awk -v folder="$work/game" '/^```/ { file = /csharp/ ? folder "/Manual" ++count ".cs" : ""; next }
    file { print >file }' docs/dotnet.md
cc -O1 -ffp-contract=off -I include tests/dotnet/reference.c build/libinkfield.a -lm -o "$work/reference"

"$dotnet" format engines/dotnet/Inkfield --verify-no-changes --no-restore
export NUGET_PACKAGES="$work/packages" RestoreSources="$work/feed" ArtifactsPath="$work/built"
"$dotnet" build "$work/game" --configuration Release --verbosity quiet -consoleLoggerParameters:NoSummary
"$dotnet" format "$work/game" --verify-no-changes --no-restore
INKFIELD_SOURCE=$PWD INKFIELD_REFERENCE=$work/reference "$dotnet" "$work/built/bin/Tests/release/Tests.dll" "${2:-}"
