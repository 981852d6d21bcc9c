"""What a draft holds, and how it becomes a document or comes from one."""

from typing import Annotated, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, model_validator

from lexicon.text.normalise import tidy
from mobiusxw.lib.refusal import Refusal
from puzzles.formats.errors import MAX_LABEL, MAX_NOTES, MAX_TEXT
from puzzles.formats.text import paragraphs
from puzzles.grid.document import Document, Entry, Mark, Rebus
from puzzles.grid.slots import BLOCK, WHITE, EndlessSlot, Slot, find_slots, numbering
from puzzles.grid.surface import Cell, Surface
from puzzles.models import NAME_LENGTH
from puzzles.schemas import Topology

# A loop of the widest strip is as long as the kernel's lines can be.
SIDES = range(3, 31)
MOST_CELLS = SIDES[-1] ** 2

_Side = Annotated[int, Field(ge=SIDES[0], le=SIDES[-1])]
_Word = Annotated[str, Field(max_length=64, pattern=r"^[^\p{C}\s]*$")]
_Square = Annotated[str, Field(max_length=MAX_LABEL, pattern=r"^(#|[^\p{C}\s#]*)$")]
_Line = Annotated[str, Field(max_length=NAME_LENGTH, pattern=r"^[^\x00]*$")]
_Clue = Annotated[str, Field(max_length=MAX_TEXT, pattern=r"^[^\x00]*$")]
_Answer = Annotated[str, Field(max_length=2 * SIDES[-1] * MAX_LABEL, pattern=r"^[^\p{C}\s]*$")]
_ClueKey = Annotated[str, Field(pattern=r"^(across|down):[0-9]{1,3}$")]


class Sketch(BaseModel):
    """A cell is its index in reading order."""

    model_config = ConfigDict(extra="forbid")

    topology: Topology
    width: _Side
    height: _Side
    cells: list[_Square] = Field(max_length=MOST_CELLS, description='"#", "" or letters')
    circles: list[int] = Field(default=[], max_length=MOST_CELLS)
    clues: dict[_ClueKey, _Clue] = Field(default={}, description="By direction and first cell")
    clued: dict[_ClueKey, _Answer] = Field(default={}, description="What each clue was written for")
    title: _Line = ""
    author: _Line = ""
    notes: str = Field(default="", max_length=MAX_NOTES, pattern=r"^[^\x00]*$")
    symmetry: _Word = ""
    banned: list[_Word] = Field(default=[], max_length=2000)
    lists: list[_Word] = Field(default=[], max_length=20)

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if len(self.cells) != self.width * self.height:
            raise ValueError("cells must number width times height")
        return self

    @property
    def surface(self) -> Surface:
        return Surface(self.topology, self.width, self.height)

    def white(self) -> dict[Cell, str]:
        squares = zip(self.surface.cells(), self.cells, strict=True)
        return {cell: value for cell, value in squares if value != BLOCK}

    def index_of(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1]

    def key_of(self, slot: Slot | Entry) -> str:
        return f"{slot.direction}:{self.index_of(slot.cells[0])}"

    def has_stale_clue(self, entry: Entry) -> bool:
        written_for = self.clued.get(self.key_of(entry), entry.answer)
        return bool(entry.clue) and WHITE not in entry.answer and written_for != entry.answer

    def entries(self) -> list[Entry]:
        """An empty cell is a dot. Raises EndlessSlot."""
        white = self.white()
        slots = find_slots(self.surface, white)
        numbers = numbering(slot.cells[0] for slot in slots)
        return [
            Entry(
                numbers[cells[0]],
                direction,
                cells,
                "".join(white[cell] or WHITE for cell in cells),
                tidy(self.clues.get(self.key_of(Slot(direction, cells)), "")),
            )
            for direction, cells in slots
        ]

    def document(self) -> Document:
        """Refuses a grid that is not full."""
        white = self.white()
        try:
            entries = self.entries()
        except EndlessSlot:
            message = _("A line of the grid goes round with no block.")
            raise Refusal("unfinished", message) from None
        if not entries or not all(white.values()):
            raise Refusal("unfinished", _("Fill every cell of the grid first."))
        rows = Surface("flat", self.width, self.height).lines("across")
        grid = ("".join(white.get(cell, BLOCK)[0] for cell in row) for row in rows)
        covered = {cell for entry in entries for cell in entry.cells}
        return Document(
            self.topology,
            tuple(grid),
            tuple(entries),
            title=tidy(self.title),
            author=tidy(self.author),
            notes=paragraphs(self.notes),
            rebus={cell: Rebus(value) for cell, value in white.items() if len(value) > 1},
            marks={c: Mark(circle=True) for c in white if self.index_of(c) in self.circles},
            unclued=tuple(Slot("across", (cell,)) for cell in white if cell not in covered),
        )

    @classmethod
    def of(cls, document: Document) -> Self:
        """Shading becomes circles. Refuses what the studio cannot set."""
        letters, cells = document.letters(), document.surface.cells()
        if not {document.width, document.height} <= set(SIDES):
            message = _("The studio sets grids of %(least)d to %(most)d cells a side.")
            raise Refusal("unsupported", message % {"least": SIDES[0], "most": SIDES[-1]})
        runs = set(find_slots(document.surface, letters))
        if not runs.issuperset(Slot(entry.direction, entry.cells) for entry in document.entries):
            message = _("The studio sets only entries that run straight from block to block.")
            raise Refusal("unsupported", message)
        if not all(document.readings(cell)[0].isprintable() for cell in letters):
            message = _(
                "The studio cannot set a cell that holds an invisible or unknown character."
            )
            raise Refusal("unsupported", message)
        marked = {cell for cell, mark in document.marks.items() if mark.circle or mark.shade}
        values = (
            document.readings(c)[0].replace(BLOCK, "＃") if c in letters else BLOCK for c in cells
        )
        return cls(
            topology=document.topology,
            width=document.width,
            height=document.height,
            cells=list(values),
            circles=[at for at, cell in enumerate(cells) if cell in marked and cell in letters],
            clues={
                f"{e.direction}:{cells.index(e.cells[0])}": e.full_clue[:MAX_TEXT]
                for e in document.entries
            },
            title=document.title[:NAME_LENGTH],
            author=document.author[:NAME_LENGTH],
            notes=document.notes,
        )
