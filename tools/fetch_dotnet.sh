#!/bin/sh
# Installs conda-forge's .NET 8 SDK in a folder, since Debian has none. The system stays untouched.
# usage: fetch_dotnet.sh FOLDER
set -eu
folder=$(realpath -m "$1")
[ ! -f "$folder/installed" ] || exit 0

if ! command -v micromamba >/dev/null; then
    echo "The C# package needs the .NET 8 SDK. Put its dotnet on PATH, or micromamba to install it." >&2
    exit 1
fi
echo "Installing conda-forge's .NET SDK into $1"
rm -rf "$folder"
micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
    dotnet-sdk=8 dotnet-runtime=8
touch "$folder/installed"
