#!/usr/bin/env bash
# Remakes the pictures in docs/images. It needs no display.
set -euo pipefail
# shellcheck source=tools/packages.sh
source "$(dirname "$0")/packages.sh"

"$OZ_ROOT/tools/build.sh"
need_packages imagemagick
cd "$OZ_ROOT"
mkdir -p docs/images
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# keep NAME [CONVERT_OPTION...]: stores the scratch picture, in less than 400 kB.
keep() {
  convert "$scratch/picture.png" "${@:2}" -strip -sampling-factor 4:4:4 -quality 88 "docs/images/$1.jpg"
  say "wrote docs/images/$1.jpg"
}

# shot NAME WORLD [OZTOOL_OPTION...]: drawn at twice the size, which smooths the edges.
shot() {
  build/bin/oztool shot "GameData/Worlds/$2" "$scratch/picture.png" --res 2560x1440 --time 4 "${@:3}"
  keep "$1" -resize 50%
}

shot long-valley LongValley --cam -191.5,5,29,88,-3
shot long-valley-tower LongValley --cam -76,12,5.6,62,7
shot long-valley-shrine LongValley --cam -12,41,15,112,6
shot long-valley-fall LongValley --cam 143,25,20.2,60,20
shot silent-pines Sektor_01_SilentPines
shot silent-pines-fall Sektor_01_SilentPines --cam 4,2.6,4.3,6,11
shot silent-pines-ledge Sektor_01_SilentPines --cam -23,17,12,30,-1
shot dusk-falls KryoArchipel_Severny
shot dusk-falls-aqueduct KryoArchipel_Severny --cam 26,38,14.6,-24,2
shot dusk-falls-shore KryoArchipel_Severny --cam -22,20,2.3,32,12

pines=GameData/Worlds/Sektor_01_SilentPines
# The tower's shaft is the first brush of its section, after a heading and a comment.
tower=$(($(grep -n -m 1 -e '--- Watchtower ---' "$pines/World.ozone" | cut -d : -f 1) + 2))
cat >"$scratch/editor.txt" <<END
view game
camera -6 31 19 2 -5
select-line $tower
wait 10
screenshot picture.png
END
(cd "$scratch" && "$OZ_ROOT/build/bin/ozedit" "$OZ_ROOT/$pines" --script editor.txt)
keep editor

# run_in ROOT: runs the actions of standard input in a new game root.
run_in() {
  mkdir -p "$1/GameData/Worlds"
  cp -r GameData/Worlds/Sektor_02_MegacityGrid "$1/GameData/Worlds"
  cat >"$1/actions.txt"
  (cd "$1" && XDG_STATE_HOME=$1 "$OZ_ROOT/build/bin/ozedit" --root . --script actions.txt)
}

# The tutorial's actions, with a picture after each one that shows, and then some of the ghost.
awk '/^```/ { inside = !inside; next }
  !inside || /^(save|export)/ && !/^save-as/ { next }
  { print }
  /^(terrain|sculpt|path|scenery|kit)/ {
    printf "cancel\ncancel\nview game\ncamera -62 30 30 62 -20\nscreenshot frame%02d.png\n", frames++
  }
  END {
    print "camera -56 16 12 72 -8\npanel create\nscreenshot ../picture.png\nshow-way mission"
    for (shot = 0; shot < 10; ++shot) printf "wait 110\nscreenshot frame%02d.png\n", frames++
  }' docs/tutorial.md | run_in "$scratch/tutorial"
keep tutorial
convert -delay 70 "$scratch"/tutorial/frame*.png -resize 800x -dither None -colors 128 -layers Optimize \
  docs/images/tutorial.gif

for start in valley hills canyon island yard; do
  printf 'new %s\nsave-as GameData/Worlds/Start/World.ozone\n' "$start" | run_in "$scratch/$start"
  camera=$(sed -n 's/^camera //p' "starts/$start.txt" 2>/dev/null || echo 26 44 26 -30 -28)
  build/bin/oztool shot "$scratch/$start/GameData/Worlds/Start" "$scratch/picture.png" --res 512x512 --time 4 \
    --cam "${camera// /,}"
  convert "$scratch/picture.png" -resize 128x128 -strip "starts/$start.png"
done

# pane NAME: keeps the window as the actions of standard input leave it, in a new world.
pane() {
  {
    sed -e '1a save-as GameData/Worlds/Valley/World.ozone' -e '/^camera/i cancel'
    printf 'wait 10\nscreenshot ../picture.png\n'
  } | run_in "$scratch/$1"
  keep "$1"
}

pane terrain <<'END'
new valley
camera -70 70 60 45 -32
terrain-tool raise
END
pane things <<'END'
new hills
sculpt flatten -24 -38 14 1 24 -38 z=4 falloff=0.4
prefab-place Watchtower -20 -38 4
prefab-place Watchtower 20 -38 4
view game
camera 0 24 22 0 -12
panel library
END
pane gameplay <<'END'
new yard
kit gate 9 6 0 0 -6 0
kit hazard -20 -2 0 -10 8 0
camera 2 24 12 -4 -22
select-line 20
script
END
pane reach <<'END'
new yard
insert add box -14 -6 1.25 12 2.5 12 0
insert add box 12 -8 3 10 6 10 0
insert pickup relic 12 -8 7 0
view reach
camera 0 30 26 0 -38
END
pane moire <<'END'
new yard
insert add box -10 -6 3 8 6 8 0 texPath=GameData/Tex/Outdoor/masonry.png texScaleU=0.25 texScaleV=0.25
insert add box 8 -6 3 8 6 8 0 texPath=GameData/Tex/Outdoor/masonry.png texScaleU=8 texScaleV=8
view moire
camera 0 22 12 0 -18
END

for name in campaign cost; do
  printf 'view game\ncamera -196 6 31 92 -6\npanel %s\nwait 5\nscreenshot picture.png\n' "$name" >"$scratch/pane.txt"
  (cd "$scratch" && "$OZ_ROOT/build/bin/ozedit" "$OZ_ROOT/GameData/Worlds/LongValley" --script pane.txt)
  keep "$name"
done
