"""The notebooks as data: parts, chapters, terms, and which rule is where."""

from rulecore.book.contents import Book, Call, Cell, Chapter, Part, the_book

__all__ = ["Book", "Call", "Cell", "Chapter", "Part", "the_book"]
