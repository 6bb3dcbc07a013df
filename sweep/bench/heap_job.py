"""heap_job.py SITE...: as heap_job.c, in Python. All of it is let go when main returns."""

import sys
from typing import Any


def mesh(style: str, size: int) -> Any:
    return bytearray(size) if style == "block" else [None for _ in range(size // 8)]


def agents(style: str, size: int) -> Any:
    return bytearray(size) if style == "block" else [bytes(400) for _ in range(size // 440)]


def history(style: str, size: int) -> Any:
    return bytearray(size) if style == "block" else {i + 1000: bytes(600) for i in range(size // 700)}


def contacts(style: str, size: int) -> Any:
    if style == "block":
        return bytearray(size)
    return [None for _ in range(size // 8)] if style == "vector" else [bytes(80) for _ in range(size // 120)]


def main() -> None:
    held = []
    for site, argument in zip((mesh, agents, history, contacts), sys.argv[1:]):
        style, size = argument.split(":")
        held.append(site(style, int(float(size))))


main()
