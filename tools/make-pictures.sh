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

shot silent-pines Sektor_01_SilentPines
shot silent-pines-fall Sektor_01_SilentPines --cam 2,1.4,5,8,11
shot silent-pines-ledge Sektor_01_SilentPines --cam -16,19,11.9,28,1
shot dusk-falls KryoArchipel_Severny
shot dusk-falls-aqueduct KryoArchipel_Severny --cam 26,38,14.6,-24,2
shot dusk-falls-shore KryoArchipel_Severny --cam -14,22,2,22,14

pines=GameData/Worlds/Sektor_01_SilentPines
# The tower's shaft is the third brush of its section, after a heading and a comment.
tower=$(($(grep -n -m 1 -e '--- Watchtower ---' "$pines/World.ozone" | cut -d : -f 1) + 4))
cat >"$scratch/editor.txt" <<END
view game
camera -6 31 19 2 -5
select-line $tower
wait 10
screenshot picture.png
END
(cd "$scratch" && "$OZ_ROOT/build/bin/ozedit" "$OZ_ROOT/$pines" --script editor.txt)
keep editor

cat >"$scratch/tutorial.txt" <<'END'
new
select-line 7
select-same section
delete
insert add box 0 -24 6 64 12 16 0 texPath=GameData/Tex/Outdoor/rock.png
tiling 4
insert add box -22 25 2.7 20 5.4 14 0 texPath=GameData/Tex/Outdoor/rock.png
tiling 4
kit stairs -21 20 5.4 -21 2 0
kit waterfall 0 -20 12 0 -1 0 width=8 style=cascade
kit scatter 17 -10 0 29 30 0
kit ridge 9 6 0 9 6 0
kit horizon 9 6 0 9 6 0
cancel
panel create
view game
camera -20 27 14 28 -8
screenshot picture.png
END
(cd "$scratch" && "$OZ_ROOT/build/bin/ozedit" --script tutorial.txt)
keep tutorial

cat >"$scratch/terrain.txt" <<'END'
new
terrain -128 -128 128 128 shape=valley seed=2
sculpt raise -20 -25 18 5
path river -100 0 -58 22 -18 -10 32 17 72 -13 104 2
path trail -88 -20 -38 -30 22 -23 62 22
kit scatter -90 -55 0 90 55 0 count=14 tiers=3
save-as GameData/Worlds/Valley/World.ozone
END
mkdir "$scratch/GameData"
(cd "$scratch" && "$OZ_ROOT/build/bin/ozedit" --root . --script terrain.txt)
build/bin/oztool shot "$scratch/GameData/Worlds/Valley" "$scratch/picture.png" --res 2560x1440 --time 4 \
  --cam 22,20,3.6,-42,3
keep terrain -resize 50%
