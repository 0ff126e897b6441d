// Makes one call, prints the model process's id, and stays only if it is told to.
import { ForkedSpeller } from "../../server/src/runtime/forked-speller";

const speller = new ForkedSpeller(JSON.parse(process.argv[2]));
void speller.detect("a").then(() => console.log(String(speller.pid)));
if (process.argv[3] === "stay") process.stdin.resume();
