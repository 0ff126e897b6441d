"""The arrays that the tables consist of, and the meaning of their flags and columns."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from ..data.candidates import NEIGHBOURS
from ..data.tokens import WINDOW

Array = NDArray[Any]

# Tokens in a row; the word as typed with its rivals; fixes in a list; letters that the decoder reads of a word.
ROW_LENGTH, RIVALS, FIXES, WORD_LETTERS = WINDOW + 2, NEIGHBOURS + 1, 48, 24

# A word's flags. These tell where it stands, and whether it is hidden from the encoder:
SPACED, SPACED_AFTER, IN_URL, IN_EMAIL, STARTS_SENTENCE, MASKED = (1 << bit for bit in range(6))
# These are its labels. An UNCLEAR word teaches nothing, and a REAL one is from a person's fix.
WRONG, MERGED, GAP, WRONG_FORM, NEEDLESS, UNCLEAR, REAL = (1 << bit for bit in range(6, 13))

# An example is an array with these columns, and a row for each word as typed.
ENTRY, FLAGS = 0, 1
# Of the intended word: its text's hash, its entry (0 if unknown), and its first token.
MEANT_HASH, MEANT_ENTRY, MEANT_TOKEN = 2, 3, 4
# Its list of fixes (0 for none); the further words of its mistake; the small word missing before it, counted from 1.
FIX_LIST, FURTHER_WORDS, MISSING = 5, 6, 7
COLUMNS = 8

# A packed batch has those for each token, and these too. Places count from the start of the row.
TOKEN, POSITION, EXAMPLE, WORD_START, MISTAKE_END, ENTRY_BEFORE, ENTRY_AFTER = range(COLUMNS, COLUMNS + 7)
CHANNELS = COLUMNS + 7

# Pools of replacements for a clean word: writers' typos, other real words, the thesis's two methods, other forms.
NATURAL, CONFUSED, REALISTIC, ARTIFICIAL, INFLECTED = range(5)
POOLS = 5

# A spot for a habit: where its sentence starts, the intended words start and end, and the sentence ends; its number.
SPOT_COLUMNS = 5


class Pools(NamedTuple):
    """What examples are drawn from. Entry 0 is blank, the corpus's own entries follow, and then the typos."""

    # By word of the corpus: its entry and its flags. Then the word at which each window starts, and the end.
    words: Array
    flags: Array
    window_starts: Array
    # [corpus entry, pool]: how readily it is replaced; the mean over the corpus is one.
    proneness: Array
    # The entries of all pools, and where that of `entry * POOLS + pool` starts.
    replacements: Array
    replacement_starts: Array
    # [entry, 2]: its list of fixes as a misspelling, and as a wrong form.
    fix_lists: Array
    # [entry, spaced, 1 + tokens]: the number of its tokens, then they.
    tokens: Array
    hashes: Array
    # By corpus entry: which small word it is, counted from 1.
    small_word: Array
    # By small word: its entry, how readily it is dropped, and the cumulative chance that it is the needless one.
    small_entries: Array
    drop_rates: Array
    needless_chances: Array
    # Examples that are made ahead, end to end, and where each starts: real pairs, and text with wrong spaces.
    pairs: Array
    pair_starts: Array
    respaced: Array
    respaced_starts: Array
    # Likewise the words that each habit types, and then the spots.
    habits: Array
    habit_starts: Array
    spots: Array


class Descriptions(NamedTuple):
    """What the network reads, without what depends on a word's neighbours."""

    # By entry. `keys` holds its key's hash, the factor that makes room for it after another, and two rivals' hashes.
    features: Array
    letters: Array
    keys: Array
    # By entry and by list of fixes: [candidate, feature], [spaced, candidate, (first, last, number of tokens)], hashes.
    rival_features: Array
    rival_tokens: Array
    rival_hashes: Array
    fix_features: Array
    fix_tokens: Array
    fix_hashes: Array
    # The sorted hashes of the lexicon's keys, and their scaled uses.
    known_keys: Array
    known_uses: Array


class Tables(NamedTuple):
    pools: Pools
    descriptions: Descriptions
