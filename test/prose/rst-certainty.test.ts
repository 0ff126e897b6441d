import { expect, test } from "vitest";
import { extract } from "../../server/src/prose/formats";
import { readMarked } from "./marked";

test.each([
  [".. note:: Sure text\n\n.. py:class:: A\n\n   Sure too", "Sure text ¶ Sure too"],
  [
    ".. req:: Mail\n   :title: A rule\n\n   HTTP requests are logged.\n\nSure",
    "⟦A rule⟧ ¶ ⟦HTTP requests are logged⟧. ¶ Sure",
  ],
  [
    ".. task::\n\n   1. Compute the mean.\n\n   total = sum of all\n\n   then print the result",
    "⟦Compute the mean⟧. ¶ ⟦then print the result⟧",
  ],
  [".. task::\n\n   .. note:: Short", "⟦Short⟧"],
  [".. http:get:: /mail\n\n   Lists mail", "⟦Lists mail⟧"],
  [".. tab:: From the source\n\n   Build it", "⟦From the source⟧ ¶ Build it"],
  [
    "See :gh:`the code <a>`, :ref:`this part <b>` and :ours:`The sorting room`.",
    "See ⟦the code⟧, this part and ⟦The sorting room⟧.",
  ],
  ["A `vector<int>` in `The art of sorting`.", "A ■ in ⟦The art of sorting⟧."],
  ["===  ===\nOne  Two\nFour Six\n===  ===", "⟦One⟧ ¶ ⟦Two⟧ ¶ ⟦Four⟧ ¶ ⟦Six⟧"],
  ["+-----+\n| One  |\n+-----+\n\n+-----+\n| Two |\n+-----+", "⟦One⟧ ¶ Two"],
  ["Run :ours:`make all now` or :issue:`12`.", "Run ■ or ■."],
  [
    "One\n\n- A `long\n  name`_, a :term:`key word` and _`a target` here",
    "One ¶ A ⟦long name⟧, a ⟦key word⟧ and ⟦a target⟧ here",
  ],
  [".. glossary::\n\n   Source file\n      Its sense", "⟦Source file⟧ ¶ Its sense"],
  [":status: under review\n:returns: the sum", "⟦under review⟧ ¶ the sum"],
  ["Usage:\n    mail send all\n\nA term\n    Its sense", "Usage: ¶ ⟦mail send all⟧ ¶ A term ¶ Its sense"],
  ["Try it\n>>> print(one word)\none word", "Try it >>> ⟦print(one word) one word⟧"],
  ["Run::\n\n@echo no file\n\nThen::\n\n!pip get it\n\nEnd", "Run: ¶ Then: ¶ End"],
  ["Steps::\n\n- Open it\n- Read it\n\nEnd", "Steps: ¶ ⟦Open it⟧ ¶ ⟦Read it⟧ ¶ End"],
])("what is only guessed in %j", (source, expected) => {
  expect(readMarked(source, "rst")).toBe(expected);
});

test("the spelling extension's lists and role allow words", () => {
  const source =
    ".. spelling:word-list::\n\n   tabel\n   Zorb qux\n\n.. spelling::\n   older\n\nA :spelling:word:`frob`.";
  expect(extract(source, "rst").words).toEqual(["tabel", "Zorb", "qux", "older", "frob"]);
});

test("includes and tables of contents name the document's other files", () => {
  const source = `.. include:: ../README.rst
   :start-line: 2
.. include:: <isonum.txt>
.. include:: tool.py
   :literal:
.. literalinclude:: sample.rst

.. toctree::
   :glob:

   intro
   The start </guide/start>
   self
   Home <https://example.org>
   parts/*
`;
  expect(extract(source, "rst").inputs).toEqual(["../README.rst", "intro", "/guide/start", "parts/*"]);
});
