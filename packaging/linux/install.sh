#!/bin/sh
# Puts the app in this folder on your desktop's menu, and has it open games on a double click.
# With --remove, takes it off again. Games and the library are never touched.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/refcompanion.desktop
icon=$share/icons/hicolor/scalable/apps/refcompanion.svg
type=$share/mime/packages/refcompanion.xml

mkdir -p "${entry%/*}" "${icon%/*}" "${type%/*}"
if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$icon" "$type"
    echo "refcompanion is off the menu. You can delete $here."
else
    # A desktop entry has quoting rules of its own, for \ " ` $ and %.
    quoted=$(printf %s "$here" | sed -e 's/\\/\\\\\\\\/g' -e 's/["`$]/\\\\&/g' -e 's/%/%%/g')
    grep -v '^Exec=' "$here/refcompanion.desktop" >"$entry"
    printf 'Exec="%s/refcompanion" --open %%f\n' "$quoted" >>"$entry"
    cp "$here/refcompanion.svg" "$icon"
    cp "$here/refcompanion.xml" "$type"
    echo "refcompanion is on the menu. Leave this folder where it is."
fi
if command -v update-mime-database >/dev/null; then update-mime-database "$share/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "${entry%/*}"; fi
