import { beforeAll } from "vitest";
import { loadGrammars } from "../comments/load";
import { describeFixes, describeReader, pieces } from "../properties";

beforeAll(loadGrammars, 60_000);

const MARKUP = `< ¦ > ¦ /> ¦ <p> ¦ </p> ¦ <b> ¦ </b> ¦ <a␣ ¦ </a> ¦ <br> ¦ </br> ¦ <li> ¦ <img alt=" ¦ ␣title= ¦ " ¦ ' ¦ "> ¦ <code> ¦ </code> ¦
  <pre> ¦ </pre> ¦ <script> ¦ </script> ¦ <svg> ¦ </svg> ¦ <Box> ¦ </Box> ¦ <div lang="de"> ¦ <i translate="no"> ¦ </div> ¦ <!-- ¦ --> ¦
  <!x> ¦ &amp; ¦ & ¦ { ¦ } ¦ {{ ¦ }} ¦ //␣ ¦ <!-- misprint: disable-next-line -->`;
const TEMPLATES =
  "{% ¦ %} ¦ {% if a %} ¦ {% blocktrans %} ¦ {% comment %} ¦ {% endcomment %} ¦ {# ¦ #} ¦ <% ¦ %> ¦ ---⏎";

describeReader("html", pieces(`${MARKUP} ¦ ${TEMPLATES}`));
describeReader("vue", pieces(`${MARKUP} ¦ <template> ¦ <template> ¦ </template>`));
describeReader("svelte", pieces(`${MARKUP} ¦ {#if a} ¦ {/if}`));
describeReader(
  "javascript",
  pieces(`a = <p> ¦ </p>;⏎ ¦ <b>one</b> ¦ {a} ¦ {" "} ¦ <img alt="one" /> ¦ {a && <i>one</i>} ¦ <>one</>`),
);

describeFixes(
  "html",
  ["$<wbr>", "<b>$</b>", '<a href="x">$</a>', "<i>$</i><!-- c -->"],
  [" ", "\n", "  ", "\r\n", "&nbsp;"],
);
