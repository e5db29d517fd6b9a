#!/usr/bin/env python3
"""Writes a fuzzer's first inputs into FOLDER, and its dictionary into FOLDER.dict.

Usage: seeds.py world|script|package|dds FOLDER
"""
import re
import struct
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FORMAT = ROOT / "engine-core" / "format"


def table_strings(folder: str, pattern: str) -> list[bytes]:
    sources = b"".join(file.read_bytes() for file in sorted((FORMAT / folder).glob(pattern)))
    return re.findall(rb'"([^"\\\n]+)"', sources)


def worlds() -> list[bytes]:
    lines = [text for text in table_strings("ozone", "table*.cpp") if re.search(rb" -?\d \d", text)]
    for file in sorted(ROOT.glob("GameData/**/*.ozone")):
        lines += file.read_bytes().splitlines(keepends=True)
    return lines + [b'add box 0 0 0 1 1 1 0 tex="a b" pan=1,2 facepy_alpha=0.5 # note\r\nlevelinfo\r\n']


def scripts() -> list[bytes]:
    logic = b"""entity a : trigger { actions { on_tick {
var n = 5.0
$n *= $n - $health
if (($n >= 1 && $flag3 != 2) || $result < 0) {
playerstat luck /= $n
} else {
rtflag 3
else
goto on_tick
endif
later:
} } } }"""
    return [file.read_bytes() for file in sorted(ROOT.glob("GameData/**/*.ozls"))] + [logic]


def package(names: list[bytes], packed: bool) -> bytes:
    text = b"playerstart 0 0 0 0\n" * 3
    stored = zlib.compress(text) if packed else text
    index = b"".join(struct.pack("<128sQQQI", name, 28, len(text), len(stored), packed) for name in names)
    header = struct.pack("<4sHHIIIQ", b"OZWN", 1, packed, len(names), 28 + len(stored), len(index), 0)
    return header + stored + index


def packages() -> list[bytes]:
    return [package([b"Music/a.mp3", b"World.ozone"], packed) for packed in (False, True)]


def images() -> list[bytes]:
    formats = [(0x4, code, 0) for code in (b"DXT1", b"DXT3", b"DXT5")]
    formats += [(0x41, b"", bits) for bits in (16, 24, 32)]
    return [
        struct.pack("<4s8xII60xI4sIIIII20x", b"DDS ", 5, 6, flags, code, bits, 0xF00, 0xF0, 0xF, 0xF000)
        + bytes(range(128))
        for flags, code, bits in formats
    ]


def dictionary(target: str) -> list[bytes]:
    sources = {"world": ("ozone", "table*.cpp"), "script": ("ozls", "*.cpp")}
    if target not in sources:
        return [b"../", b"OPZK", b"DXT1"]
    words = {text for text in table_strings(*sources[target]) if re.fullmatch(rb"[\w.]+", text)}
    keys = [b" " + word + b"=1" for word in sorted(words)]
    return sorted(words) + keys + [b"facepy_", b" nan", b" inf", b" 1e38", b" 999999", b" -0"]


def main() -> None:
    target, folder = sys.argv[1], Path(sys.argv[2])
    seeds = {"world": worlds, "script": scripts, "package": packages, "dds": images}[target]()
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(seed)
    folder.with_suffix(".dict").write_bytes(b"".join(b'"%s"\n' % word for word in dictionary(target)))


if __name__ == "__main__":
    main()
