# A private Wine, X server and sound server in a folder of their own, and the hands to use them.
# shellcheck shell=bash

# Only a failing check waits this long, in seconds.
PATIENCE=90

set_up() {
    work=$(mktemp -d)
    servers=()
    trap tear_down EXIT
    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winealsa.drv,winemenubuilder.exe='
    export HOME=$work XDG_RUNTIME_DIR=$work PULSE_SERVER=unix:$work/sound LC_ALL=C.UTF-8

    Xvfb -displayfd 3 -screen 0 2200x1300x24 -nolisten tcp -noreset 3>"$work/display" 2>/dev/null &
    servers+=($!)
    await "the X server starts" test -s "$work/display"
    DISPLAY=:$(cat "$work/display")
    export DISPLAY
    openbox >/dev/null 2>&1 &
    servers+=($!)
    pulseaudio -n --use-pid-file=no --exit-idle-time=-1 --realtime=no \
        -L "module-null-sink rate=48000 format=s16le norewinds=1" \
        -L "module-native-protocol-unix auth-anonymous=1 socket=$work/sound" 2>/dev/null &
    servers+=($!)
    await "the sound server starts" test -S "$work/sound"

    wineboot --init >/dev/null 2>&1
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -e "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" "$1/random.c"
    mkdir "$WINEPREFIX/drive_c/work"
    cd "$WINEPREFIX/drive_c/work" || exit
}

tear_down() {
    wineserver --kill || true
    kill "${servers[@]}" 2>/dev/null || true
    wait 2>/dev/null
    rm -rf "$work"
}

fail() {
    echo "FAILED: $*" >&2
    [ -z "${DISPLAY-}" ] || look failure
    exit 1
}

# await WHAT COMMAND...: waits until the command succeeds.
await() {
    local what=$1 end=$((SECONDS + PATIENCE))
    shift
    until "$@"; do
        [ $SECONDS -lt $end ] || fail "$what"
        sleep 0.1
    done
    echo "ok: $what"
}

# Leaves a screenshot in $pictures.
look() {
    ffmpeg -nostdin -loglevel error -y -f x11grab -i "$DISPLAY" -frames:v 1 "${pictures:?}/$1.png"
}

carom() {
    wine "${program:?}" "$@"
}

# Prints the number of the visible window whose title matches.
window() {
    xdotool search --onlyvisible --name "$1" 2>/dev/null | tail -1 | grep .
}

shows() {
    window "$1" >/dev/null
}

is_gone() {
    ! shows "$1"
}

has_size() {
    xdotool getwindowgeometry "$(window ' - Carom$')" 2>/dev/null | grep -q "Geometry: $1\$"
}

open_window() {
    carom "$@" &
    running=$!
    await "the window opens" shows ' - Carom$'
    xdotool windowactivate --sync "$(window ' - Carom$')" sleep 1
}

# As its close button does.
close_window() {
    wmctrl -i -c "$(window ' - Carom$')"
    await "the window closes" is_gone ' - Carom$'
    wait "$running" || fail "the program ends in order"
}

# Wine reads the layout as it starts.
set_layout() {
    wineserver --wait
    # xdotool's keyboard brings its own layout along when it is first used.
    xdotool key Shift_L
    setxkbmap "$1"
}

press() {
    xdotool key --delay 150 "$@"
}

point_at() {
    xdotool mousemove --window "$(window ' - Carom$')" "$1" "$2" sleep 0.3
}

click() {
    point_at "$1" "$2"
    xdotool click 1 sleep 0.3
}

# Types a name into the system's dialog with this title.
choose() {
    await "the dialog '$1' opens" shows "^$1"
    xdotool windowactivate --sync "$(window "^$1")" sleep 1 key Home shift+End type "$2"
    press Return
}
