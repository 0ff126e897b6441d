"""Characters as the decoder and the whitespace model read them. The twin of server/src/spelling/letters.ts."""

PAD, START, END, OTHER = range(4)
# Printable ASCII, Latin-1 and the placeholder.
LETTERS = "\0\0\0\0" + "".join(map(chr, [*range(32, 127), *range(192, 256), 0xFFFC]))
_NUMBERS = {letter: number for number, letter in enumerate(LETTERS) if number > OTHER}


def letter_ids(text: str) -> list[int]:
    return [_NUMBERS.get(letter, OTHER) for letter in text]
