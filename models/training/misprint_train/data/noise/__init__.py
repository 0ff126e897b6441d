"""The one generator of errors, for training, calibration and benchmarks.

`styles` has the rates of each kind of error, and `misspell` the ways to misspell one word. `choose` decides which words
of a text go wrong, and how. `paragraph` carries that out on text, and `tables.draw` on a corpus that is numbered.
"""
