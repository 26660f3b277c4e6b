#!/bin/sh
# Unpacks Godot 4 from Debian unstable into a folder, with the libraries and the software drivers
# that it needs, and writes FOLDER/godot to start it. The system's own packages stay untouched.
# usage: fetch_godot.sh FOLDER
set -eu
mkdir -p "$1"
folder=$(cd "$1" && pwd)
[ ! -x "$folder/godot" ] || exit 0

echo "Unpacking Debian's Godot into $1"
work=$folder/apt
mkdir -p "$work/parts" "$work/lists/partial" "$work/cache/archives/partial" "$folder/root"
: >"$work/status"
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$') || {
    echo "No Debian mirror is among apt's sources. Name your own Godot 4.6 with GODOT=path." >&2
    exit 1
}
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$work/sources.list"

private_apt() {
    apt-get -qq -y --no-install-recommends -o Dir::Etc::SourceList="$work/sources.list" \
        -o Dir::Etc::SourceParts="$work/parts" -o Dir::State::Lists="$work/lists" \
        -o Dir::State::status="$work/status" -o Dir::Cache="$work/cache" \
        -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)" "$@"
}

private_apt update
private_apt install --download-only godot libgl1-mesa-dri mesa-vulkan-drivers libvulkan1 libgl1 \
    libegl1 libxcursor1 libxinerama1 libxi6 libxrandr2 libxkbcommon0 libfontconfig1 >/dev/null
for package in "$work"/cache/archives/*.deb; do
    dpkg-deb -x "$package" "$folder/root"
done
rm -r "$work"

cat >"$folder/godot" <<'SCRIPT'
#!/bin/sh
root=$(dirname "$(readlink -f "$0")")/root
libraries=$root/usr/lib/$(uname -m)-linux-gnu
export VK_DRIVER_FILES="${VK_DRIVER_FILES:-$(echo "$root"/usr/share/vulkan/icd.d/lvp_icd*.json)}"
exec "$libraries"/ld-linux-*.so.? --library-path "$libraries:$libraries/pulseaudio" \
    "$root/usr/bin/godot" "$@"
SCRIPT
chmod +x "$folder/godot"
