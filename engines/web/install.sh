#!/bin/sh
# Makes a project as a user would: the example and the playground, with the packed tarball installed.
# The playground's static files end up in FOLDER/site.
# usage: install.sh TARBALL FOLDER
set -eu
tarball=$(realpath "$1")
here=$(realpath "$(dirname "$0")")
rm -rf "$2/site" "$2/playground" "$2/package-lock.json" "$2/node_modules/inkfield"
mkdir -p "$2/site"
cd "$2"
cp -r "$here"/example/* "$here/playground" .
npm install --prefer-offline --ignore-scripts --no-audit --no-fund --loglevel=error "$tarball"

"$here/../../node_modules/.bin/esbuild" playground/main.ts --bundle --format=esm --minify \
    --log-level=warning --outfile=site/main.js
cp playground/index.html playground/style.css node_modules/inkfield/dist/inkfield.wasm site
cp node_modules/inkfield/LICENSE* site
cp node_modules/three/LICENSE site/LICENSE-three
decoders=node_modules/three/examples/jsm/libs
cp $decoders/draco/gltf/draco_decoder.wasm $decoders/draco/gltf/draco_wasm_wrapper.js $decoders/basis/basis_transcoder.* site
