#!/bin/sh
# Runs apt-get on Debian unstable, from the system's own mirror, with all its files in one folder.
# The system's packages stay untouched. Downloads are in FOLDER/cache/archives, or sources in FOLDER.
# usage: private_apt.sh FOLDER deb|deb-src APT-GET-ARGUMENT...
set -eu
mkdir -p "$1/parts" "$1/lists/partial" "$1/cache/archives/partial"
cd "$1"
kind=$2
shift 2

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$') || {
    echo "No Debian mirror is among apt's sources. Give make GODOT=path and YAML_SOURCE=folder." >&2
    exit 1
}
: >status
echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >sources.list

private_apt() {
    apt-get -qq -y --no-install-recommends -o Dir::Etc::SourceList="$PWD/sources.list" \
        -o Dir::Etc::SourceParts="$PWD/parts" -o Dir::State::Lists="$PWD/lists" \
        -o Dir::State::status="$PWD/status" -o Dir::Cache="$PWD/cache" \
        -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)" "$@" >/dev/null
}

private_apt update
private_apt "$@"
