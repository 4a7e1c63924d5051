#!/bin/sh
# Writes each YAML file as a row of the table in presets.c: its name, and its bytes.
set -eu
for file in "$@"; do
    printf '{"%s", (const unsigned char[]){\n' "$(basename "$file" .yaml)"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
