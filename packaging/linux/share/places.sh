# Where the program and its entries go. Projects and settings are elsewhere.
program=$HOME/.local/lib/discotool
command=$HOME/.local/bin/discotool
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/discotool.desktop
icon=$data/icons/hicolor/scalable/apps/discotool.svg
file_type=$data/mime/packages/discotool.xml

tell_the_desktop() {
    update-mime-database "$data/mime" 2>/dev/null || true
    update-desktop-database "$data/applications" 2>/dev/null || true
}
