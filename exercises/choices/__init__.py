"""Five-option items from the parts of any typed exercise."""

from exercises.choices.drawing import draw_item, draw_items, usual_part
from exercises.choices.item import LETTERS, NUMERALS, STATEMENTS, Item, Option, judged
from exercises.choices.making import NoItem, make_item

__all__ = [
    "LETTERS",
    "NUMERALS",
    "STATEMENTS",
    "Item",
    "NoItem",
    "Option",
    "draw_item",
    "draw_items",
    "judged",
    "make_item",
    "usual_part",
]
