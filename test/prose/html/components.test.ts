import { beforeAll, expect, test } from "vitest";
import type { Format } from "../../../server/src/prose/formats";
import { loadGrammars } from "../comments/load";
import { readMarked } from "../marked";

beforeAll(loadGrammars, 60_000);

test.each<[Format, string, string]>([
  [
    "javascript",
    'a = <p className="no" title="One">We have {n}\n  <b>more</b>{" "}now.</p>;',
    "One ¶ We have ■ more now.",
  ],
  ["javascript", 'f("no", <p>One</p>, no < b, <>Two {no} three</>, <p>Four</p>);', "One ¶ Two ■ three ¶ Four"],
  ["javascript", "a = <p>It is {a ? <b>on</b> : no} now{/* So it is. */}</p>;", "It is ■ on ■ now ¶ So it is."],
  [
    "javascript",
    'a = <a\n{...no}\nonClick={() => no > 1}\n// So it is.\ntitle="One">Two</a>;',
    "So it is. ¶ One ¶ Two",
  ],
  ["javascript", "a = <p><Trans>One <b>two</b></Trans> three <Icon />four</p>;", "⟦One two⟧ three ■ four"],
  ["javascript", 'a = <Title icon={<b>One</b>} label="Two"><i>Three</i></Title>;', "⟦One⟧ ¶ ⟦Two⟧ ¶ ⟦Three⟧"],
  [
    "javascript",
    'a = <div><pre>no</pre><p lang="de">nein</p><option>One</option><textarea />Two</div>;',
    "⟦One⟧ ¶ Two",
  ],
  ["javascript", "a = <p>no;\nconst no = 1;", ""],
  [
    "vue",
    '<template><p :title="no" title="One">Two {{ a < no }}<v-btn>Three</v-btn></p></template>\n<i18n>no</i18n>',
    "One ¶ Two ■ ⟦Three⟧",
  ],
  [
    "vue",
    '<script lang="ts">\n// So it is.\nf("<p>no</p> // no");\n</script>\n<template lang="pug">p no</template>',
    "So it is.",
  ],
  [
    "svelte",
    '<script>// So it is.\n</script><p on:click={() => a > "}"}>{#if no}One {no}.{:else}Two.{/if}</p><style>p { no }</style>',
    "So it is. ¶ One ■. ■ Two.",
  ],
  ["svelte", '<Card title="One" /><p>Two</p>', "⟦One⟧ ¶ Two"],
])("%s: %j", (format, source, prose) => expect(readMarked(source, format)).toBe(prose));
