import { expect, test } from "vitest";
import { chooseFormat, formatOfPath } from "../../../server/src/prose/choose-format";
import { extract } from "../../../server/src/prose/formats";
import { readMarked } from "../marked";
import { fix } from "../read";

test.each<[string, string, string]>([
  [
    "blocks",
    "<!DOCTYPE html><title>One</title><h1>Two</h1><p>Three\n  and four<li>Five",
    "One ¶ Two ¶ Three and four ¶ Five",
  ],
  ["inline elements", '<P>It is <B>v</B>ery <a href="a b">near</a>.</P>', "It is very near."],
  ["links side by side", "<nav><a>Home</a> | <a>About us</a></nav>", "Home ¶ About us"],
  ["a badge behind a word", "<div>Inbox<span>New</span></div>", "Inbox New"],
  ["line breaks", "<p>One<br>\ntwo<br/>Three</p>", "One two ¶ Three"],
  ["entities", "<p>Caf&eacute;&nbsp;&amp; in&shy;n&#39;s &lt 20 R&D</p>", "Café & inn's < 20 R&D"],
  ["code", "<p>Run <code>make <b>it</b></code> or <kbd>x</kbd>.<pre>no</pre><textarea>no</textarea>", "Run ■ or ■."],
  ["scripts and styles", "<script>a('<p>no</p>', '{{')</script><style>p {#no}</style><p>One }}", "⟦One⟧ }}"],
  [
    "highlighted code and math",
    '<p>See <span class="math inline">no</span>.<div class="language-sh">no</div>',
    "See ■.",
  ],
  ["images", '<p><img alt="One">Press <svg><text>no</text></svg>now.<sup>no</sup>', "One ¶ Press ■ now."],
  [
    "attributes",
    `<input class="no" placeholder='One' title="Two &amp; {{ no }}" aria-label=Three value="no" data-title="no">`,
    "One ¶ Two & ■ ¶ Three",
  ],
  ["small print", "<div><sup>1 Only for security fixes.</sup></div>", "1 Only for security fixes."],
  ["descriptions", '<meta name="description" content="One"><meta name="viewport" content="no">', "One"],
  ["comments and front matter", "---\ntitle: no\n---\n<!-- no --><p>One<!-- no --> two", "One two"],
  [
    "another language",
    '<p>One <i lang="fr">non</i> two<div lang=de title="nein">nein <b lang="en-GB">three</b>',
    "One ■ two ¶ ■ three",
  ],
  ["a language that a template sets", '<html lang="{{ code }}"><p>One', "One"],
  ["translate", '<p>Try <b translate="no">no</b>.<div class="notranslate">no<p translate="yes">One', "Try ■. ¶ One"],
  [
    "a directive",
    "<!-- misprint: disable-next-line -->\n<p>no</p>\n{# misprint: disable-line #}<p>no</p>\n<p>One",
    "One",
  ],
  ["Django and Jinja", '<p>{% if a > b %}We have {{ n|add:"1" }} now{# no #}.{% endif %}</p>', "We have ■ now."],
  [
    "a choice",
    "<p>It is {% if a %}on{% else %}off{% endif %}, entr{% if %}y{% else %}ies{% endif %}",
    "It is ■ on ■ off ■, entr■y■ies",
  ],
  ["tags inside a tag", `<a {% if a > b %}title="One"{% endif %} href="{% url "no" %}">Two</a>`, "One ¶ Two"],
  ["a tag behind a name", '<pre{% if a %} class="b"{% endif %}>no</pre><p>One', "One"],
  ["a child template", '{% extends "a" %}{% block title %}One{% endblock %}', "⟦One⟧"],
  ["a tag's name", '<{{ tag }} class="no">One</{{ tag }}><p>Two', "⟦One⟧ ¶ Two"],
  ["a comment block", "{% comment %}<p>no</p>{% endcomment %}{% highlight c %}no{% endhighlight %}<p>One", "One"],
  ["a block of code", "{% block body_class %}no{% endblock %}{% block extra_js %}<p>One</p>{% endblock %}", "One"],
  ["Handlebars", "<p>{{#if a}}One {{{b}}}{{!-- }} no --}}.{{/if}}</p>", "One ■."],
  ["ERB and PHP", '<p><% if a %>One <%= b("</p>") %><%# no %> <?= $c ?>.<% end %></p><?php no', "One ■ ■."],
  ["Angular", "@if (a > no) {<p>One {{ {a: {b: no}} }}</p>} @else {<p>Two</p>}", "One ■ ¶ Two"],
  [
    "a template without HTML",
    "listen {{ port }} ssl;\nroot no;\n\nWe have your order of\n{{ n }} items here now.",
    "⟦We have your order of ■ items here now⟧.",
  ],
])("%s", (_, source, prose) => expect(readMarked(source, "html")).toBe(prose));

test.each<[string, string, string]>([
  ["a translation's key", "<p>{% blocktrans %}One <b>two</b>{% endblocktrans %}<p>Three", "⟦One two⟧ ¶ Three"],
  ["the same in Jinja", "<p>{% trans n=1 %}One{% endtrans %}<p>Two", "⟦One⟧ ¶ Two"],
  ["the same without options", "<p>{% trans %}One{% endtrans %}<p>Two", "⟦One⟧ ¶ Two"],
  ["the same in Handlebars", "<p>{{#t}}One{{/t}}<p>Two", "⟦One⟧ ¶ Two"],
  ["the same by an attribute", '<p translate>One<p data-i18n="">Two<p>Three', "⟦One⟧ ¶ ⟦Two⟧ ¶ Three"],
  [
    "a helper's block in ERB",
    "<%= shell do %><% if a %><p>One</p><% end %><p>Two</p><% end %><p>Three",
    "⟦One⟧ ¶ ⟦Two⟧ ¶ Three",
  ],
  ["text that another template places", "{% block title %}One{% endblock %}<p>Two", "⟦One⟧ ¶ Two"],
  ["an option without a value", '<select><option>One<option value="2">Two</select>', "⟦One⟧ ¶ Two"],
  ["the value of a button", '<input type="submit" value="One">', "⟦One⟧"],
  ["a custom element", '<my-box label="One"><p>Two</p></my-box><p>Three', "⟦One⟧ ¶ ⟦Two⟧ ¶ Three"],
  ["what is styled as code", '<div class="terminal">One</div>', "⟦One⟧"],
])("guessed: %s", (_, source, prose) => expect(readMarked(source, "html")).toBe(prose));

test("roles and quotations", () => {
  const { paragraphs } = extract("<h2><a>A</a></h2><li>B<td>C</td><blockquote><p>D</blockquote><p>E", "html");
  expect(paragraphs.map(({ role, quoted }) => (quoted ? "quoted" : role)).join(" ")).toBe(
    "heading item cell quoted text",
  );
});

test.each(["<!--", "<script>", "<pre>", '<a href="'])("what %s hides by never closing is counted", (opener) => {
  const rest = " Two</p><p>Three and four";
  expect(extract(`<p>One</p>${opener}${rest}`, "html").passedOver.openBlock).toBeGreaterThanOrEqual(rest.length);
  expect(extract(`<p>One</p><pre>${rest}</pre><!-- a --></div>`, "html").passedOver.openBlock).toBe(0);
});

test.each<[string, string, string, string | undefined]>([
  ["<p>We <b>reci</b>eve it", "recieve", "receive", "<p>We <b>rec</b>eive it"],
  ['<img alt="It isnt so">', "isnt", "isn't", `<img alt="It isn't so">`],
  ["<img alt='It isnt so'>", "isnt", "isn't", undefined],
  ["<img alt=alot>", "alot", "a lot", undefined],
])("a fix keeps the markup: %s", (source, wrong, right, fixed) =>
  expect(fix(source, "html", wrong, right)).toBe(fixed),
);

test("a page has a format when it is named or open, but is no document", () => {
  expect(["a.html", "a.html.erb", "a.vue"].map((path) => chooseFormat(path))).toEqual(["html", "html", "vue"]);
  expect(chooseFormat("a", "django-html")).toBe("html");
  expect(formatOfPath("a.html")).toBeUndefined();
});

test("nesting that no page has is refused", () => {
  expect(() => extract("<div>".repeat(3000), "html")).toThrow("not checked: its elements nest");
});
