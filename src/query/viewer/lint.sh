#!/bin/sh
# Checks the viewer's scripts with tsc and eslint, which npm installs in a scratch folder.
set -eu
viewer=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$viewer"/*.js "$viewer/eslint.config.mjs" "$scratch"
cd "$scratch"
npm install --prefix . --silent --no-save --no-audit --no-fund --ignore-scripts --prefer-offline \
    typescript@5.9.3 eslint@9.39.1 @eslint/js@9.39.1 globals@16.5.0
node_modules/.bin/tsc --allowJs --checkJs --strict --noEmit --skipLibCheck --target es2022 ./*.js
node_modules/.bin/eslint --max-warnings 0 ./*.js
