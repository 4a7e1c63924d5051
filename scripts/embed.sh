#!/bin/sh
# Writes each file as a row of a C table: its name, less any .yaml, and its bytes.
set -eu
for file in "$@"; do
    printf '{"%s", (const unsigned char[]){\n' "$(basename "$file" .yaml)"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
