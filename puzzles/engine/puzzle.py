"""A finished puzzle, and how placed answers become one."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, Self

from lexicon.text.entries import Word
from puzzles.engine.difficulty import Difficulty, rate
from puzzles.engine.slots import BLOCK, Direction, numbering
from puzzles.engine.topology import Cell, Topology


@dataclass(frozen=True, slots=True)
class Entry:
    number: int
    direction: Direction
    cells: tuple[Cell, ...]
    answer: str
    clue: str
    enumeration: str = ""  # "(3,5)" or "(3-5)", for an answer written as several words
    source: Mapping[str, Any] | None = None  # where a poem's line comes from

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "number": self.number,
            "direction": self.direction,
            "cells": [list(cell) for cell in self.cells],
            "answer": self.answer,
            "clue": self.clue,
        }
        if self.enumeration:
            data["enumeration"] = self.enumeration
        if self.source:
            data["source"] = dict(self.source)
        return data

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            data["number"],
            data["direction"],
            tuple((row, col) for row, col in data["cells"]),
            data["answer"],
            data["clue"],
            data.get("enumeration", ""),
            data.get("source"),
        )


@dataclass(frozen=True, slots=True)
class Puzzle:
    topology: str
    width: int
    height: int
    grid: tuple[str, ...]
    entries: tuple[Entry, ...]  # Across, then Down, each by number
    givens: tuple[Cell, ...]
    difficulty: Difficulty
    unplaced: tuple[str, ...] = ()  # featured answers that found no room

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "grid": list(self.grid),
            "slots": [entry.to_json() for entry in self.entries],
            "givens": [list(cell) for cell in self.givens],
            "difficulty": asdict(self.difficulty),
        }
        if self.unplaced:
            data["unplaced"] = list(self.unplaced)
        return data

    @classmethod
    def from_json(cls, topology: str, data: Mapping[str, Any]) -> Self:
        """Undo `to_json`, which leaves the topology to the recipe."""
        return cls(
            topology,
            len(data["grid"][0]),
            len(data["grid"]),
            tuple(data["grid"]),
            tuple(Entry.from_json(slot) for slot in data["slots"]),
            tuple((row, col) for row, col in data["givens"]),
            Difficulty(**data["difficulty"]),
            tuple(data.get("unplaced", ())),
        )


class Placement(NamedTuple):
    direction: Direction
    cells: tuple[Cell, ...]
    word: Word
    clue: str = ""
    source: Mapping[str, Any] | None = None


def assemble(
    board: Topology,
    placements: Iterable[Placement],
    givens: Iterable[Cell] = (),
    unplaced: Iterable[str] = (),
) -> Puzzle:
    """Number and rate the placed answers. Every cell that none of them covers is a block."""
    placed = sorted(placements, key=lambda placement: (placement.direction, placement.cells))
    numbers = numbering(placement.cells[0] for placement in placed)
    rows = [[BLOCK] * board.width for _ in range(board.height)]
    entries = []
    for direction, cells, word, clue, source in placed:
        for (row, col), letter in zip(cells, word.answer, strict=True):
            rows[row][col] = letter
        number = numbers[cells[0]]
        entries.append(
            Entry(number, direction, cells, word.answer, clue, enumeration(word), source)
        )
    white = board.width * board.height - sum(row.count(BLOCK) for row in rows)
    difficulty = rate(
        [placement.word.score for placement in placed],
        cells=white,
        checked_cells=sum(len(entry.cells) for entry in entries) - white,
        seam_crossings=sum(board.crosses_seam(entry.cells) for entry in entries),
    )
    return Puzzle(
        board.name,
        board.width,
        board.height,
        tuple("".join(row) for row in rows),
        tuple(entries),
        tuple(sorted(givens)),
        difficulty,
        tuple(unplaced),
    )


def enumeration(word: Word) -> str:
    """The lengths of an answer's words, as in "(3,5)" or "(3-5)"; nothing for a single word."""
    if not word.written or word.written.isalpha():
        return ""
    groups = [
        [size for part in re.split("[-‐‑–]", group) if (size := sum(map(str.isalnum, part)))]
        for group in word.written.split()
    ]
    sizes = [size for group in groups for size in group]
    if len(sizes) < 2 or sum(sizes) != len(word.answer):
        return ""
    return "(" + ",".join("-".join(map(str, group)) for group in groups if group) + ")"
