"""The words that writers leave out, or leave in by mistake."""

# In the order of the detector's `grammar` output, each with how readily it is dropped.
SMALL_WORDS = {
    **dict.fromkeys(("a", "an", "be", "been", "to"), 2.0),
    **dict.fromkeys(("the", "of", "is", "are", "it", "as", "for", "in", "on", "with", "have", "has", "than"), 1.0),
    **dict.fromkeys(("at", "by", "from", "you", "we", "that", "do", "does", "was", "were", "will", "there"), 0.7),
    **dict.fromkeys(("I", "they", "he", "she", "us", "them", "me", "which", "if", "can", "or", "this"), 0.4),
    **dict.fromkeys(("and", "about", "into", "up", "out", "had", "would", "one", "not", "did"), 0.25),
}
# Counted from 1, so that 0 can stand for any other word.
SMALL_WORD_NUMBERS = {word: number for number, word in enumerate(SMALL_WORDS, 1)}
