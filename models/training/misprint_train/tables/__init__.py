"""Training batches for the shipped kind of network, at millions of tokens a second.

All that the network reads of a word is computed once for each distinct word, its *entry*. A text is then a list of
entry numbers, and an error swaps one number for another from a pool.

Before training, `build` numbers the corpus (`text`), and makes the entries (`entries`) and the pools (`pools`).
At each step, `draw` corrupts some examples, `pack` lays them out in rows, and `inputs` looks up their numbers.
"""
