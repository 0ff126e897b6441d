"""The arrays that the tables consist of, and the meaning of their flags and columns."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from ..data.candidates import NEIGHBOURS
from ..data.context import MASKED
from ..data.tokens import WINDOW

Array = NDArray[Any]

# The tokens in a row, and the candidates that the detector weighs for a word: itself and its rivals.
ROW_LENGTH, RIVALS = WINDOW + 2, NEIGHBOURS + 1
# The most fixes in a list, and the most letters of a word that the decoder reads.
FIXES, WORD_LETTERS = 48, 24

# A word's flags go on after those that tell its place.
STARTS_SENTENCE = MASKED << 1
# These are its labels. The losses leave out an UNCLEAR word, and a REAL one is from a person's fix.
WRONG, MERGED, GAP, WRONG_INFLECTION, NEEDLESS, UNCLEAR, REAL = (STARTS_SENTENCE << bit for bit in range(1, 8))

# An example is an array with these columns, and a row for each word as typed.
ENTRY, FLAGS = 0, 1
# Of the intended word: its text's hash, its entry (0 if unknown), and its first token.
MEANT_HASH, MEANT_ENTRY, MEANT_TOKEN = 2, 3, 4
# The number of its list of fixes, how many more words its mistake has, and the number of the small word that is
# missing before it. Each is 0 where there is none.
FIX_LIST, FURTHER_WORDS, MISSING = 5, 6, 7
COLUMNS = 8

# A packed batch has those columns for each token, and these too. WORD_START and MISTAKE_END are positions in the row.
TOKEN, POSITION, EXAMPLE, WORD_START, MISTAKE_END, ENTRY_BEFORE, ENTRY_AFTER = range(COLUMNS, COLUMNS + 7)
CHANNELS = COLUMNS + 7

# A spot is a place in the corpus for a confusion. Its columns are the start of the sentence, the start and the end of
# the intended words, the end of the sentence, and the number of the confusion.
SPOT_COLUMNS = 5


class Pools(NamedTuple):
    """What examples are drawn from. Entry 0 is blank, the corpus's own entries follow, and then the typos."""

    # By word of the corpus: its entry and its flags. Then the word at which each window starts, and the end.
    words: Array
    flags: Array
    window_starts: Array
    # As in `Susceptibility`, for the corpus's entries.
    proneness: Array
    small_word: Array
    drop_rates: Array
    needless_chances: Array
    # By small word, counted from 1: its entry.
    small_entries: Array
    # The replacements in all pools, end to end. Those for an entry start at `replacement_starts[entry * POOLS + pool]`.
    replacements: Array
    replacement_starts: Array
    # [entry, 2]: its list of fixes as a misspelling, and as a wrong inflection.
    fix_lists: Array
    # [entry, spaced, 1 + tokens]: how many tokens it has, followed by their ids.
    tokens: Array
    # By entry: the hash of its text.
    hashes: Array
    # Examples that are made ahead, end to end, and where each starts: real pairs, and text with wrong spaces.
    pairs: Array
    pair_starts: Array
    respaced: Array
    respaced_starts: Array
    # The words that are typed in each confusion, stored in the same way, and the spots for them.
    confusions: Array
    confusion_starts: Array
    spots: Array


class Descriptions(NamedTuple):
    """What the network reads, without what depends on a word's neighbours."""

    # By entry: its `own_features`, its letters for the decoder, and its `key_hashes`.
    features: Array
    letters: Array
    keys: Array
    # The rivals of each entry, and the fixes in each list. The features of one are [candidate, feature], its tokens
    # [spaced, candidate, (first token, last token, number of tokens)], and its hashes those of the candidates' texts.
    rival_features: Array
    rival_tokens: Array
    rival_hashes: Array
    fix_features: Array
    fix_tokens: Array
    fix_hashes: Array
    # The lexicon's keys, as `KnownKeys`.
    known_keys: Array
    known_uses: Array


class Tables(NamedTuple):
    pools: Pools
    descriptions: Descriptions
