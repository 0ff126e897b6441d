import { describe, expect, test } from "vitest";
import { extract } from "../../server/src/prose/formats";
import { read } from "./read";

const reads = (cases: readonly (readonly [string, string])[], format: "markdown" | "mdx" = "markdown") =>
  test.each(cases)("%j", (source, prose) => expect(read(source, format)).toBe(prose));

describe("CommonMark and GFM", () => {
  reads([
    ["# One #\n\nTwo\n===\nthree and\n  four", "One ¶ Two ¶ three and four"],
    ["- one\n  more\n  1. two\n- [x] three", "one more ¶ two ¶ three"],
    ["> one\n> two\n>\n> ~~~\n> kode\n> ~~~", "one two"],
    ["> [!NOTE]\n> Mind the gap.", "Mind the gap."],
    ["| Name | Use |\n|--|--|\n| `x` | one \\| two<br>three |", "Name ¶ Use ¶ one | two ¶ three"],
    ["| One | Two |  \r\n|--|--|  \r\n| six | ten |\r\n", "One ¶ Two ¶ six ¶ ten"],
    ["Run `mkcfg` or ``a`b``s.\n\n    kode here\n\n```sh\nkode\n```", "Run ■ or ■s."],
    ["**R**andom _access_ mem*or*y", "Random access memory"],
    ["It ~~is~~ is new", "It ■ is new ¶ is"],
    ['See [the guide](a/recieve "A title"), [this][r] and [that].', "See the guide, this and that. ¶ A title"],
    ["An ![old map](m.png) here", "An ■ here ¶ old map"],
    ["[Home](a)[Docs](b)", "Home Docs"],
    ["They recieve [sic] an item[s] in a[i][j]", "They recieve [sic] an item[s] in a[i][j]"],
    ['[ref]: http://a.b/recieve "Its title"\n[other]: ./x', "Its title"],
    [
      "Claim[^nt] holds.\n\n[^nt]: First\n    part.\n\n    Second.\n[^b]: Third.",
      "Claim holds. ¶ First part. ¶ Second. ¶ Third.",
    ],
    ["One^[an *inline* note] two", "One two ¶ an inline note"],
    ["caf&eacute; &amp; don&#39;t&nbsp;go hy&shy;phen &bogus;", "café & don't go hyphen ■"],
    ["Roses  \nViolets and  \nmore\\\nEnd", "Roses ¶ Violets and more ¶ End"],
    ["At <https://a.b>, https://a.b/_x_(y). Or me@a.org.", "At ■, ■. Or ■."],
  ]);

  test("marks quotations, but not alerts", () => {
    const { paragraphs } = extract("> Said.\n\nOwn.\n\n> [!TIP]\n> Own.", "markdown");
    expect(paragraphs.map(({ quoted }) => quoted)).toEqual([true, false, false]);
  });

  test("keeps code as evidence", () => {
    expect(extract("Use `kubectl`.\n\n```\nhelm\n```", "markdown").code).toEqual(["kubectl", "```\nhelm\n```"]);
  });
});

describe("front matter", () => {
  reads([
    ["---\nlang: en_US\ntitle: A title # note\nslug: cfg-ref\n---\nText", "A title ¶ Text"],
    ['---\ndescription: >-\n  One\n  two\ntags: [abc]\nsubtitle: "Say \\"hi\\""\n---\n', 'One two ¶ Say "hi"'],
    ["---\ntitle: 'It''s `x`'\nsummary:\n  key: value\n---\n", "It's ■"],
    ['+++\ntitle = "In TOML"\ndraft = true\n+++\nText', "In TOML ¶ Text"],
    ["---\nNot front matter\n\n---\nText", "Not front matter ¶ Text"],
    ["\ufeff---\r\ntitle: Saved\r\nslug: abc\r\n---\r\nText", "Saved ¶ Text"],
  ]);
});

describe("math", () => {
  reads([
    ["Let $a_i * b_j$ and \\(x\\) and $ y^2 $ be $n$th", "Let ■ and ■ and ■ be ■th"],
    ["Pay $5 or maybe $10, \\[really\\]", "Pay $5 or maybe $10, [really]"],
    ["It is\n$$\nabc\n+ def,\n$$\nwhere it holds", "It is ■, where it holds"],
    ["So\n\\begin{align}\nabc\n\\end{align}\nholds", "So ■ holds"],
    ["Open\n$$\n\nStill prose\n\n$$\nabc\n$$", "Open $$ ¶ Still prose"],
  ]);
});

describe("HTML", () => {
  reads([
    ['<div class="nte">\n<p>One <b>t</b>wo</p><p>two</p>\n</div>', "One two ¶ two"],
    ['An <img src="a.png" alt="old &amp; new"> image', "An ■ image ¶ old & new"],
    ["Press <kbd>Ctrl</kbd> for <code>xyz</code>, the 2<sup>nd</sup>", "Press ■ for ■, the 2■"],
    ["One <!-- nte --> two\n\n<!--\n# nte\n\nmore\n--> three", "One two ¶ three"],
    ["<pre>\nkode\n\nmore\n</pre>\n<script>\nvar x;\n</script>\nText", "Text"],
    ["<details>\n<summary>Sum</summary>\n\n*Body*\n\n</details>", "Sum ¶ Body"],
    ["<a href=a>Home</a><a href=b>Docs</a> for <your name> if a < b", "Home Docs for ■ if a < b"],
    ["<!DOCTYPE html>\nOpen <!-- half\n\nText", "Open <!-- half ¶ Text"],
  ]);
});

test("a table of thousands of tags keeps its cells", () => {
  const table = `<table>\n${'    <tr><td class="a_b"><a href="x">One</a></td></tr>\n'.repeat(2000)}</table>`;
  expect(read(table, "markdown")).toBe(Array(2000).fill("One").join(" ¶ "));
});

describe("sites and notebooks", () => {
  reads([
    ['```{r nme, fig.cap="A plot"}\n#| fig-alt: Some dots\n#| label: fig-x\nplot(x)\n```', "A plot ¶ Some dots"],
    [
      '::: {.callout-note title="Take care"}\nInside\n:::\n:::tip Short cut\nBody\n:::',
      "Take care ¶ Inside ¶ Short cut ¶ Body",
    ],
    ["## Methods {#sec-mthds .unnumbered}\nA [span]{.smallcaps} here", "Methods ¶ A span here"],
    ["As @knuth84 and @fig-plt show [@doe:2020, p. 3; @roe], `r n` in \\@ref(tab:x)", "As ■ and ■ show ■, ■ in ■"],
    ["Hi {{ usr.nme }}, {% if x %}see [it]({{ bse }}/a){% endif %}", "Hi ■, ■see it■"],
    ['{{< figure src="a" caption="A cat" >}}\n\n[Go]({{< ref "x y" >}}) on', "A cat ¶ Go on"],
    [
      "{% highlight js %}\nkode\n\nmore\n{% endhighlight %}\n{{< highlight go >}}\nkode\n{{< /highlight >}}\nText",
      "Text",
    ],
    ["See [[Pge nme]], [[pge|the page]] and ![[img.png]]", "See ■, the page and ■"],
    ['!!! note "Read me"\n\n    Indented prose.\n\nAfter', "Read me ¶ Indented prose. ¶ After"],
  ]);
});

describe("MDX", () => {
  reads(
    [
      ["import Tbs from './t'\n\nexport const a = {\n  b: 1,\n\n  c: 2\n}\n\nimport duties rose", "import duties rose"],
      ["## Start {/*strt*/}\n\nIt is {fn({a: 1})} now", "Start ¶ It is ■ now"],
      ['<Card\n  title="A card"\n  on={() => x > 1}\n>\n    Indented prose\n</Card>', "A card ¶ Indented prose"],
      ["<Tab>\n    ```js\n    kode\n\n    more\n    ```\n    Text\n</Tab>\n\nAfter", "Text ¶ After"],
      ["The <Step n={1}>first one</Step> and <Icon /> too", "The first one and ■ too"],
    ],
    "mdx",
  );
});
